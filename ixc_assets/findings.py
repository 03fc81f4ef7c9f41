"""What verifying a stream can find. The codes are a stored format: they are kept in the run log."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class FindingCode(StrEnum):
    COUNTS_DIFFER = "counts_differ"
    KEY_NOT_UNIQUE = "key_not_unique"
    DELETES_BLOCKED = "deletes_blocked"
    UNION_BEHIND = "union_behind"
    COLUMN_UNLISTED = "column_unlisted"
    VALUES_DO_NOT_FIT = "values_do_not_fit"
    POLICY_NOT_ENFORCED = "policy_not_enforced"
    UNION_MEMBER_NOT_SYNCED = "union_member_not_synced"
    NOT_RECONCILED = "not_reconciled"
    EDITS_WITHOUT_TIMESTAMP = "edits_without_timestamp"


MISMATCHES = frozenset(
    {FindingCode.COUNTS_DIFFER, FindingCode.KEY_NOT_UNIQUE, FindingCode.DELETES_BLOCKED}
)
"""The table does not have IXC's rows, so the cursor must not advance."""

FAILURES = MISMATCHES | {FindingCode.UNION_BEHIND}
"""`sync` exits with 1."""

WARNINGS = frozenset({FindingCode.NOT_RECONCILED, FindingCode.EDITS_WITHOUT_TIMESTAMP})
"""Every other finding makes the stream unhealthy."""


@dataclass(frozen=True)
class Finding:
    code: FindingCode
    message: str
    """The cause and the fix. It holds no value of a row but keys."""
    can_retry: bool = False
    """Whether a later run may clear it with no one's help."""


def message_of(findings: Iterable[Finding], *codes: FindingCode) -> str | None:
    """The messages of the findings with these codes, as one text. None if there are none."""
    return " ".join(finding.message for finding in findings if finding.code in codes) or None
