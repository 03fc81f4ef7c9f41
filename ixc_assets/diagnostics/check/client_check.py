"""Checks one client: its database, its connection to IXC and each of its streams."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from ixc_assets.config import ClientConfig
from ixc_assets.diagnostics.check.estimate import Estimate, total_estimate
from ixc_assets.diagnostics.check.results import CheckResult, failure
from ixc_assets.diagnostics.check.stream_check import StreamCheck
from ixc_assets.diagnostics.stored_state import has_warehouse
from ixc_assets.errors import AccessError, IxcAssetsError, OutsideHoursError
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.sources.api.http.certificate import fetch_certificate
from ixc_assets.sources.tls import CertificateError
from ixc_assets.sync.connection_limiter import ConnectionLimiter
from ixc_assets.warehouse.db.locale import language_advice
from ixc_assets.warehouse.ownership.required_rights import missing_rights


def check_client(client: ClientConfig) -> Iterator[CheckResult]:
    for stream in client.streams:
        if not stream.enabled:
            yield CheckResult(
                stream, "paused", "note", "It has `enabled: false`, so it was not tested."
            )
    client = replace(
        client,
        api=client.api and replace(client.api, max_retries=min(2, client.api.max_retries)),
        streams=tuple(stream for stream in client.streams if stream.enabled),
    )
    if not client.streams:
        return
    database = list(_check_database(client))
    yield from database
    if client.api and client.api.base_url.startswith("http://"):
        detail = "The token is sent without encryption. Use an https:// address."
        yield CheckResult(None, "TLS", "note", detail)
    try:
        yield from _check_streams(client, has_warehouse(client) and database[0].status == "ok")
    except AccessError as error:
        yield replace(failure(None, "connection", error), lines=_certificate_lines(client, error))


def _check_database(client: ClientConfig) -> Iterator[CheckResult]:
    try:
        if client.dsn is None:
            find_binaries()
        if has_warehouse(client) and (grants := missing_rights(client)):
            detail = f"The role lacks rights. Ask the database's owner to run: {' '.join(grants)}"
            yield CheckResult(None, "database", "failed", detail, shareable=False)
        elif client.dsn is None:
            detail = "There is no `postgres_dsn`, so the local PostgreSQL will start when needed."
            yield CheckResult(None, "database", "ok", detail)
        else:
            yield CheckResult(None, "database", "ok", "The role has every right that a sync needs.")
        if advice := language_advice(client):
            yield CheckResult(None, "language", "note", advice)
    except IxcAssetsError as error:
        yield replace(failure(None, "database", error), shareable=False)


def _check_streams(client: ClientConfig, can_use_warehouse: bool) -> Iterator[CheckResult]:
    estimates: list[Estimate] = []
    is_connected = False
    untested: list[str] = []
    for stream in client.streams:
        with closing(ConnectionLimiter(client, stream.source)) as limiter:
            stream_check = StreamCheck(client, stream, limiter if can_use_warehouse else None)
            try:
                results = [*stream_check.results()]
            except OutsideHoursError as closed:
                untested.append(stream.name)
                notice = closed.cause
                continue
            if not is_connected and any(result.status != "failed" for result in results):
                is_connected = True
                yield CheckResult(
                    None, "connection", "ok", "IXC accepts the token and this machine."
                )
            yield from results
            estimates += [stream_check.estimate] if stream_check.estimate else []
    if untested:
        detail = f"These streams were not tested: {', '.join(untested)}. {notice}"
        yield CheckResult(None, "allowed hours", "note", detail, shareable=False)
    if len(estimates) > 1:
        yield total_estimate(estimates)


def _certificate_lines(client: ClientConfig, error: AccessError) -> tuple[str, ...]:
    is_untrusted = isinstance(error, CertificateError)
    if not (client.api and is_untrusted and (certificate := fetch_certificate(client.api))):
        return ()
    return (
        *certificate.description,
        "If it is the ISP's own, paste this under `api`:",
        certificate.pin,
    )
