"""Checks one client: its database, its connections to IXC and each of its streams."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import get_args

from ixc_assets.config import ClientConfig
from ixc_assets.config.settings import SourceName
from ixc_assets.diagnostics.check.estimate import Estimate, total_estimate
from ixc_assets.diagnostics.check.mariadb_check import check_server
from ixc_assets.diagnostics.check.metrics_check import check_metrics
from ixc_assets.diagnostics.check.results import CheckResult, failure
from ixc_assets.diagnostics.check.stream_check import Limiters, StreamCheck
from ixc_assets.diagnostics.stored_state import has_warehouse
from ixc_assets.errors import IxcAssetsError, OutsideHoursError
from ixc_assets.local_postgres.binaries import find_binaries
from ixc_assets.sources.api.http import transport
from ixc_assets.sources.mariadb import certificate as mariadb_certificate
from ixc_assets.sources.tls import CertificateError
from ixc_assets.sync.connection_limiter import ConnectionLimiter
from ixc_assets.warehouse.db.locale import language_advice
from ixc_assets.warehouse.ownership.required_rights import missing_rights

OUTSIDE_HOURS = "allowed hours"


def check_client(client: ClientConfig) -> Iterator[CheckResult]:
    for stream in client.streams:
        if not stream.enabled:
            yield CheckResult(
                stream, "paused", "note", "It has `enabled: false`, so it was not tested."
            )
    configured = client
    client = replace(
        client.with_retries(at_most=2),
        streams=tuple(stream for stream in client.streams if stream.enabled),
    )
    if not client.streams:
        return
    database = list(_check_database(client))
    yield from database
    if client.api and client.api.base_url.startswith("http://"):
        detail = "The token is sent without encryption. Use an https:// address."
        yield CheckResult(None, "TLS", "note", detail)
    can_use_warehouse = has_warehouse(client) and database[0].status == "ok"
    with ExitStack() as stack:
        limiters = {
            source: stack.enter_context(closing(ConnectionLimiter(client, source)))
            for source in get_args(SourceName)
            if can_use_warehouse and getattr(client, source)
        }
        yield from _check_streams(client, limiters)
    yield from check_metrics(configured, can_use_warehouse)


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


def _check_streams(client: ClientConfig, limiters: Limiters) -> Iterator[CheckResult]:
    """The API's streams come first. A source that refuses us is not asked again."""
    estimates: list[Estimate] = []
    can_use_api = bool(client.api)
    for source in get_args(SourceName):
        untested = [stream for stream in client.streams if stream.source == source]
        is_connected = source == "mariadb"
        try:
            if untested and source == "mariadb":
                yield from check_server(client, limiters.get(source))
            while untested:
                stream_check = StreamCheck(client, untested[0], limiters, can_use_api)
                results = list(stream_check.results())
                if not is_connected and any(result.status != "failed" for result in results):
                    is_connected = True
                    detail = "IXC accepts the token and this machine."
                    yield CheckResult(None, "connection", "ok", detail)
                yield from results
                untested, can_use_api = untested[1:], stream_check.can_use_api
                estimates += [stream_check.estimate] if stream_check.estimate else []
        except OutsideHoursError as closed:
            can_use_api, names = False, ", ".join(stream.name for stream in untested)
            detail = f"These streams were not tested: {names}. {closed.cause}"
            yield CheckResult(None, OUTSIDE_HOURS, "note", detail, shareable=False)
        except IxcAssetsError as error:
            can_use_api = False
            result = failure(None, "connection" if source == "api" else "MariaDB", error)
            yield replace(result, lines=_certificate_lines(client, source, error))
    if len(estimates) > 1:
        yield total_estimate(estimates)


def _certificate_lines(
    client: ClientConfig, source: SourceName, error: IxcAssetsError
) -> tuple[str, ...]:
    if not isinstance(error, CertificateError):
        return ()
    certificate = None
    if source == "api" and client.api:
        certificate = transport.fetch_certificate(client.api)
    elif client.mariadb:
        certificate = mariadb_certificate.fetch_certificate(client.mariadb)
    if not certificate:
        return ()
    return (
        *certificate.description,
        f"If it is the ISP's own, paste this under `{source}`:",
        certificate.pin,
    )
