import pytest

from ixc_assets.sync.identity.evidence import comparable, count_votes, verdict_of

LATER = "2026-02-01 00:00:00"


def table(keys=range(1, 10), of="ours", **values):
    own = ("nome", "fone", "rua")
    return {
        key: {"ativo": "S", "at": f"2026-01-01 00:00:{key:02}"}
        | {name: f"{name} {key} {of}" for name in own}
        | values
        for key in keys
    }


def only(rows, *names):
    return {key: {name: row[name] for name in names} for key, row in rows.items()}


CASES = {
    "equal rows": (table(), table(), "same"),
    "one row": (table([1]), table([1]), "same"),
    "other values": (table(), table(of="theirs"), "different"),
    "other values, all newer": (table(), table(of="theirs", at=LATER), "different"),
    "no key in common": (table(), table(range(10, 20)), "different"),
    "half deleted": (table(), table(range(6, 10)), "same"),
    "nearly all missing": (table(), table([1, 2]), "different"),
    "all edited": (table(), table(fone="new", at=LATER), "same"),
    "one column changed with no edit": (table(), table(fone="new"), "same"),
    "two changed with no edit": (table(), table(fone="new", rua="new"), "different"),
    "all older": (table(at=LATER), table(), "different"),
    "a few changed with no edit": (table(), table() | table([1, 2, 3], fone="new"), "same"),
    "edited, with no timestamps": (table(at=""), table(fone="new"), "same"),
    "other values, with no timestamps": (table(at=""), table(of="theirs"), "different"),
    "a column that was never filled": (table(fone=""), table(), "same"),
    "a column that the source lacks": (table(), only(table(), "nome", "at"), "same"),
    "one timestamp for all": (only(table(at=LATER), "ativo", "at"), table(at=LATER), "same"),
    "only flags": (only(table(), "ativo"), table(), "no_evidence"),
    "the one value edited": (only(table(), "nome", "at"), table(nome="x", at=LATER), "no_evidence"),
    "nothing compared": ({}, {}, "no_evidence"),
}


@pytest.mark.parametrize(("stored", "listed", "verdict"), CASES.values(), ids=CASES)
def test_what_a_sample_shows(stored, listed, verdict):
    assert verdict_of(count_votes(stored, listed, "at")) == verdict


@pytest.mark.parametrize(
    ("column_type", "in_ixc", "in_postgres", "other"),
    [
        ("numeric", "100.00", "100", "1"),
        ("boolean", "S", "true", "N"),
        ("timestamp", "2026-01-01", "2026-01-01 00:00:00", "2026-01-02"),
        ("date", "0000-00-00", "", "junk"),
    ],
)
def test_a_value_has_one_spelling(column_type, in_ixc, in_postgres, other):
    spelled = [comparable(each, column_type) for each in (in_ixc, in_postgres, other)]
    assert spelled[0] == spelled[1] != spelled[2]
