"""Finds out whether a read-only server is a replica that lacks IXC's recent changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from pymysql.converters import escape_string

from ixc_assets.findings import Finding, FindingCode
from ixc_assets.sources.mariadb.errors import MissingPrivilegeError
from ixc_assets.sources.mariadb.server import Server

_MOST_LAG = timedelta(hours=1)
# Any user may read these. The position moves even if the replica does not connect by GTID.
_TRACES = """
    SELECT @@gtid_slave_pos <> '', variable_value > 0 FROM information_schema.global_status
    WHERE variable_name = 'SLAVES_RUNNING'
"""


@dataclass(frozen=True)
class Replication:
    """That of a read-only server."""

    has_replicated: bool
    is_applying: bool
    lags: Sequence[timedelta | None] | None
    """One for each primary, and None for one that it does not follow now. None without the grant."""

    @property
    def finding(self) -> Finding | None:
        lags = [lag for lag in self.lags or () if lag is not None]
        if len(lags) < len(self.lags or ()) or (self.has_replicated and not self.is_applying):
            return _stale(
                "whose replication has stopped",
                "Ask the database's administrator to start it, or to turn `read_only` off if this "
                "server is now the primary.",
            )
        if (lag := max(lags, default=timedelta())) > _MOST_LAG:
            return _stale(
                f"that is {lag.total_seconds() / 60:,.0f} minutes behind its primary",
                "Ask the database's administrator to keep it less than an hour behind.",
            )
        if self.is_applying and self.lags is None:
            return _stale(
                "whose delay this user may not see",
                "The user needs the SLAVE MONITOR privilege, and `ixc-assets check` gives the statement.",
                can_retry=False,
            )
        return None


def read_replication(server: Server) -> Replication | None:
    """None if the server accepts writes. Then it may be the primary, whatever it once followed."""
    if server.rows("SELECT @@read_only")[0][0] in (b"0", b"OFF"):
        return None
    [(has_replicated, is_applying)] = server.rows(_TRACES)
    try:
        status = server.run("SHOW ALL SLAVES STATUS")
        lags = [_lag(dict(zip(status.columns, row, strict=True))) for row in status.rows]
    except MissingPrivilegeError:
        lags = None
    return Replication(has_replicated == b"1", is_applying == b"1", lags)


def monitoring_grant(server: Server) -> str:
    [(account,)] = server.rows("SELECT current_user()")
    user, _, host = escape_string(account.decode()).rpartition("@")
    return f"GRANT SLAVE MONITOR ON *.* TO '{user}'@'{host}';"


def _lag(status: Mapping[str, bytes]) -> timedelta | None:
    threads = {status["Slave_IO_Running"], status["Slave_SQL_Running"]}
    if threads != {b"Yes"} or not (behind := status["Seconds_Behind_Master"]):
        return None
    # A replica that is delayed on purpose reports no lag until a change has waited.
    return timedelta(seconds=max(int(behind), int(status["SQL_Delay"])))


def _stale(problem: str, fix: str, *, can_retry: bool = True) -> Finding:
    cause = f"MariaDB is a read-only replica {problem}, so no value was proved against IXC."
    return Finding(FindingCode.STALE_REPLICA, f"{cause} {fix}", can_retry)
