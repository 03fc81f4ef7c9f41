"""Tries out, against the user's own IXC, every behaviour that a sync relies on. Writes nothing."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from ixc_assets.config import ClientConfig
from ixc_assets.diagnostics.check.estimate import Bill, in_all
from ixc_assets.diagnostics.check.results import Finding, failure
from ixc_assets.diagnostics.check.stream_check import Trial
from ixc_assets.diagnostics.stored_state import has_warehouse
from ixc_assets.errors import AccessError, IxcAssetsError
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.sources.api.http.certificate import fetch_certificate
from ixc_assets.sources.api.http.tls import CertificateError
from ixc_assets.sync.connection_limiter import Turns
from ixc_assets.warehouse.db.locale import language_advice
from ixc_assets.warehouse.ownership.required_rights import missing_rights

__all__ = ["Finding", "preflight"]


def preflight(client: ClientConfig) -> Iterator[Finding]:
    for stream in client.streams:
        if not stream.enabled:
            yield Finding(stream, "paused", "note", "It has `enabled: false`, so it was not tried.")
    client = replace(
        client,
        api=replace(client.api, max_retries=min(2, client.api.max_retries)),
        streams=tuple(stream for stream in client.streams if stream.enabled),
    )
    if not client.streams:
        return
    database = list(_database(client))
    yield from database
    if client.api.base_url.startswith("http://"):
        detail = "The token travels unencrypted. Use an https:// address."
        yield Finding(None, "TLS", "note", detail)
    try:
        yield from _streams(client, has_warehouse(client) and database[0].status == "ok")
    except AccessError as error:
        yield replace(failure(None, "connection", error), lines=_certificate(client, error))


def _database(client: ClientConfig) -> Iterator[Finding]:
    try:
        if client.dsn is None:
            find_binaries()
        if has_warehouse(client) and (grants := missing_rights(client)):
            detail = f"The role lacks rights. Have the database's owner run: {' '.join(grants)}"
            yield Finding(None, "database", "failed", detail, shareable=False)
        elif client.dsn is None:
            detail = "No `postgres_dsn`, so the local PostgreSQL will start on demand."
            yield Finding(None, "database", "ok", detail)
        else:
            yield Finding(None, "database", "ok", "The role has every right that a sync needs.")
        if advice := language_advice(client):
            yield Finding(None, "language", "note", advice)
    except IxcAssetsError as error:
        yield replace(failure(None, "database", error), shareable=False)


def _streams(client: ClientConfig, is_reachable: bool) -> Iterator[Finding]:
    bills: list[Bill] = []
    admitted = False
    with closing(Turns(client)) as turns:
        for stream in client.streams:
            trial = Trial(client, stream, turns if is_reachable else None)
            for finding in trial.findings():
                if not admitted and finding.status != "failed":
                    admitted = True
                    detail = "IXC accepts the token and this machine."
                    yield Finding(None, "connection", "ok", detail)
                yield finding
            bills += [trial.bill] if trial.bill else []
    if len(bills) > 1:
        yield in_all(bills)


def _certificate(client: ClientConfig, error: AccessError) -> tuple[str, ...]:
    if not (isinstance(error, CertificateError) and (shown := fetch_certificate(client.api))):
        return ()
    return (*shown.description, "If it is the ISP's own, paste this under `api`:", shown.pin)
