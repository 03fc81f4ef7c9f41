import json
import re
import subprocess

from ixc_assets.monitoring import explanations
from ixc_assets.shell_commands import for_any_shell
from ixc_assets_tests.harness import row

PICKY = """
class Schema(BaseModel):
    id: int
    email: str

    @field_validator("email")
    def check(cls, email):
        if "@" not in email:
            raise ValueError(f"{email.upper()} has no at sign")
        raise ValueError("the domain is blocked")
"""


def test_dead_letters_are_grouped_in_words_that_hold_no_row_value(isp):
    assert "no open dead letters" in isp.cli("dead-letters").stdout
    isp.use_schema(PICKY)
    emails = ["", "", "", "maria.silva", "josé", "ana@domain.example", "rui@b.example"]
    isp.source.load(row(key, email=email) for key, email in enumerate(emails, 1))
    assert [(c.text, c.letters, c.sample_keys) for c in isp.sync().open_dead_letters.causes] == [
        ("email is empty", 3, ["1", "2", "3"]),
        ("email: the domain is blocked", 2, ["6", "7"]),
        ("email: … has no at sign", 2, ["4", "5"]),
    ]

    advice = explanations.dead_letters(isp.client(), "titulos", 7)
    command = for_any_shell(advice, isp.client()).split("`")[1]
    shown = subprocess.run(command, shell=True, cwd="/", capture_output=True, text=True).stdout
    assert re.search(r"email is empty +3", shown)
    listed = isp.cli("dead-letters", "--json", "--limit", "5").stdout
    [stream] = json.loads(listed)
    assert (stream["open"], [letter["key"] for letter in stream["letters"]]) == (7, [*"12345"])
    assert not re.search("maria|silva|jos", shown + listed, re.IGNORECASE)
