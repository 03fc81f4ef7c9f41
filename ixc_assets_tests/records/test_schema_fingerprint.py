import hashlib
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ixc_assets.records.schema import schema_fingerprint
from ixc_assets_tests.released.v0001.source import SCHEMA

UNSTABLE = """
from enum import Enum
from functools import partial
from typing import Annotated
from pydantic import AfterValidator, BaseModel, BeforeValidator

Kind = Enum("Kind", "A B C D E F")

def one_of(value, allowed=()):
    return value

class Model(BaseModel):
    a: Annotated[str, AfterValidator(one_of)] | None
    b: list[Annotated[str, BeforeValidator(lambda v: v), object()]]
    c: Annotated[str, AfterValidator(partial(one_of, allowed={"a: 1", "b, c", "d'", "}", "e"}))] | None
    d: Annotated[str, AfterValidator(partial(one_of, allowed=frozenset(Kind)))] | None
"""


def test_it_is_the_same_in_every_process(tmp_path):
    (tmp_path / "models.py").write_text(UNSTABLE)
    program = (
        "import models; from ixc_assets.records.schema import schema_fingerprint as f; "
        "print(f(models.Model))"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", program], cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(printed) == 1


def test_a_released_schema_keeps_its_stored_fingerprint(tmp_path, monkeypatch):
    (tmp_path / "fingerprinted_streams.py").write_text(SCHEMA)
    monkeypatch.syspath_prepend(tmp_path)
    assert schema_fingerprint(import_module("fingerprinted_streams").Cliente) == "afefa3e1c4928c35"


def test_annotations_that_were_stable_count_as_they_are_written():
    class Model(BaseModel):
        a: Literal["z, y", "{'b', 'a'}", " at 0x1f", "it's ("] | None
        b: Annotated[str, Field(pattern=r"\d{3,5}>", json_schema_extra={"z": 1, "a": 2})] | None
        c: dict[str, Annotated[int, {8, 1}, set(), "a -> b"]] = {}

    fields = [(name, str(f.annotation), f.is_required()) for name, f in Model.model_fields.items()]
    written = repr((Model.__qualname__, fields)).encode() + Path(__file__).read_bytes()
    assert schema_fingerprint(Model) == hashlib.sha256(written).hexdigest()[:16]
