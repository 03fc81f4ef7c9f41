"""What can be wrong with a table whose run did not fail. The codes are a stored format."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Severity(IntEnum):
    """Each also has the effects of those before it."""

    WARNING = 0
    """Its check warns."""
    UNHEALTHY = 1
    """Its check fails, the table is unhealthy, and an alert is sent."""
    FAILURE = 2
    """`sync` exits with status 1, and the watch tries again if the finding says that it may."""
    MISMATCH = 3
    """The rows differ from IXC's, so the cursor stays and no snapshot is taken of them."""


_UNHEALTHY = Severity.UNHEALTHY
_DIFFERS = Severity.MISMATCH, "differs from IXC", "matches_source"


class FindingCode(StrEnum):
    """The code, its severity, the state that `status` shows, and the asset check that shows it."""

    severity: Severity
    state: str
    check: str | None

    def __new__(cls, code: str, severity: Severity, state: str, check: str | None) -> "FindingCode":
        member = str.__new__(cls, code)
        member._value_, member.severity, member.state, member.check = code, severity, state, check
        return member

    COUNTS_DIFFER = "counts_differ", *_DIFFERS
    VALUES_DIFFER = "values_differ", *_DIFFERS
    KEY_NOT_UNIQUE = "key_not_unique", *_DIFFERS
    DELETES_BLOCKED = "deletes_blocked", *_DIFFERS
    STALE_REPLICA = "stale_replica", Severity.MISMATCH, "stale replica", "matches_source"
    UNION_BEHIND = "union_behind", Severity.FAILURE, "union view behind", "union_view"
    COLUMN_UNLISTED = "column_unlisted", _UNHEALTHY, "column no longer listed", "matches_source"
    VALUES_DO_NOT_FIT = "values_do_not_fit", _UNHEALTHY, "values do not fit", "rescued_values"
    POLICY_NOT_ENFORCED = "policy_not_enforced", _UNHEALTHY, "policy not enforced", None
    UNION_MEMBER_NOT_SYNCED = "union_member_not_synced", _UNHEALTHY, "no longer synced", None
    METRIC_BEHIND = "metric_behind", _UNHEALTHY, "metric behind", "up_to_date"
    REPORT_NOT_DELIVERED = "report_not_delivered", _UNHEALTHY, "report not delivered", None
    NOT_RECONCILED = "not_reconciled", Severity.WARNING, "", "matches_source"
    EDITS_WITHOUT_TIMESTAMP = "edits_without_timestamp", Severity.WARNING, "", "matches_source"

    @property
    def event(self) -> str:
        """The `event` of its alert."""
        return "mismatch" if self.severity is Severity.MISMATCH else self.value


@dataclass(frozen=True)
class Finding:
    code: FindingCode
    message: str
    """The cause and the fix. It may contain keys, but no other value from a row."""
    can_retry: bool = False
    """Whether a later run may clear it without any action from the user."""


def at_least(severity: Severity, findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.code.severity >= severity]


def with_code(code: FindingCode, findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.code is code]


def message_of(findings: Iterable[Finding]) -> str | None:
    """Their messages as one text. None if there are none."""
    return " ".join(finding.message for finding in findings) or None
