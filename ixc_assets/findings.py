"""What verifying a stream can find. The codes are a stored format: they are kept in the run log."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class FindingCode(StrEnum):
    COUNTS_DIFFER = "counts_differ"
    VALUES_DIFFER = "values_differ"
    KEY_NOT_UNIQUE = "key_not_unique"
    DELETES_BLOCKED = "deletes_blocked"
    UNION_BEHIND = "union_behind"
    COLUMN_UNLISTED = "column_unlisted"
    VALUES_DO_NOT_FIT = "values_do_not_fit"
    POLICY_NOT_ENFORCED = "policy_not_enforced"
    UNION_MEMBER_NOT_SYNCED = "union_member_not_synced"
    METRIC_BEHIND = "metric_behind"
    NOT_RECONCILED = "not_reconciled"
    EDITS_WITHOUT_TIMESTAMP = "edits_without_timestamp"


MISMATCHES = frozenset(
    {
        FindingCode.COUNTS_DIFFER,
        FindingCode.VALUES_DIFFER,
        FindingCode.KEY_NOT_UNIQUE,
        FindingCode.DELETES_BLOCKED,
    }
)
"""With these findings, the table's rows differ from IXC's, so the cursor must not advance."""

FAILURES = MISMATCHES | {FindingCode.UNION_BEHIND}
"""With these findings, `sync` exits with status 1."""

WARNINGS = frozenset({FindingCode.NOT_RECONCILED, FindingCode.EDITS_WITHOUT_TIMESTAMP})
"""These findings leave the stream healthy. Every other finding makes it unhealthy."""


@dataclass(frozen=True)
class Finding:
    code: FindingCode
    message: str
    """The cause and the fix. It may contain keys, but no other value from a row."""
    can_retry: bool = False
    """Whether a later run may clear it without any action from the user."""


def message_of(findings: Iterable[Finding], *codes: FindingCode) -> str | None:
    """The messages of the findings with these codes, as one text. None if there are none."""
    return " ".join(finding.message for finding in findings if finding.code in codes) or None
