"""Checks the MariaDB server and its user."""

from collections.abc import Iterable, Iterator
from contextlib import closing, nullcontext
from datetime import timezone
from itertools import groupby

from ixc_assets.config import ClientConfig, MariaDbConfig
from ixc_assets.diagnostics.check.results import CheckResult, ProbeResult
from ixc_assets.sources.mariadb.certificate import generated_certificate_error
from ixc_assets.sources.mariadb.facts import Grant, ServerFacts, read_facts
from ixc_assets.sources.mariadb.replication import monitoring_grant, read_replication
from ixc_assets.sources.mariadb.server import Server
from ixc_assets.sync.connection_limiter import ConnectionLimiter


def check_server(client: ClientConfig, limiter: ConnectionLimiter | None) -> Iterator[CheckResult]:
    assert client.mariadb
    with closing(Server(client.mariadb, limiter.take if limiter else nullcontext)) as server:
        replication = list(_replication(server))
        facts = read_facts(server)
    detail = (
        f"Version {facts.version} accepts the user and this machine. The database's character set is "
        f"{facts.character_set} ({facts.collation})."
    )
    if server.time_limit_s < client.mariadb.timeout.total_seconds():
        detail += f" It stops a statement after {server.time_limit_s:g} s, sooner than `timeout_s`."
    yield CheckResult(None, "MariaDB", "ok", detail)
    yield CheckResult(None, "MariaDB TLS", *_tls(client.mariadb, facts))
    yield CheckResult(None, "MariaDB grants", *_grants(facts))
    yield from replication
    yield CheckResult(None, "timezone", *_zone(client, facts))


def _replication(server: Server) -> Iterator[CheckResult]:
    if not (replication := read_replication(server)):
        return
    result: ProbeResult = "ok", "It is a read-only replica, less than an hour behind its primary."
    if finding := replication.finding:
        result = "failed", finding.message
    elif not replication.lags:
        detail = (
            "The server is read-only, and shows no sign of replication. If it is a copy of IXC's "
            "database, a sync cannot tell how old it is."
        )
        result = "note", detail
    lines: tuple[str, ...] = ()
    if replication.lags is None:
        ask = "To let this user see the replication, ask the database's administrator to run:"
        lines = ask, monitoring_grant(server)
    yield CheckResult(None, "MariaDB replica", *result, lines=lines)


def _tls(config: MariaDbConfig, facts: ServerFacts) -> ProbeResult:
    if config.tls_fingerprint and (generated := generated_certificate_error(config)):
        return "note", f"Every sync will fail after MariaDB's next restart. {generated}"
    if facts.tls_version:
        trusted_by = "`ca_bundle`" if config.ca_bundle else "a public authority"
        trusted_by = "`tls_fingerprint`" if config.tls_fingerprint else trusted_by
        trusted_by = "the password" if config.tls_verify_by_password else trusted_by
        return "ok", f"It uses {facts.tls_version}, and {trusted_by} verifies the certificate."
    if config.dsn.is_loopback:
        return "ok", "There is no TLS. The address is on this machine, as with an SSH tunnel."
    return "note", (
        "With `tls: false`, the rows cross the network without encryption. Unless a VPN protects "
        "them, ask the database's administrator to turn TLS on, or use an SSH tunnel."
    )


def _grants(facts: ServerFacts) -> ProbeResult:
    if not any(grant.can_write for grant in facts.grants):
        return "ok", f"The user can only read. It has {_listed(facts.grants)}."
    return "note", (
        f"The user can do more than read. With its roles, it has {_listed(facts.grants)}. A sync "
        "only reads, but anyone who gets `dsn` could change IXC's server. Ask the database's "
        "administrator for a user that has only SELECT."
    )


def _listed(grants: Iterable[Grant]) -> str:
    by_scope = groupby(sorted(grants), lambda grant: grant.scope)
    parts = (f"{', '.join(each.privilege for each in of)} on {scope}" for scope, of in by_scope)
    return "; ".join(parts) or "no privilege"


def _zone(client: ClientConfig, facts: ServerFacts) -> ProbeResult:
    ours, name = facts.now.astimezone(client.timezone).utcoffset(), client.timezone.key
    server = f"MariaDB's time zone is {timezone(facts.utc_offset)}"
    if ours == facts.utc_offset:
        return "ok", f"{server}, which agrees with {name}."
    assert ours is not None
    return "note", (
        f"{server}, but `timezone` is {name} ({timezone(ours)}). Set `timezone` to the zone of the "
        "times that IXC shows. Otherwise an edit may reach the table hours late."
    )
