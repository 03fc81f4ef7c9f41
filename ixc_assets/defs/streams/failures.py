from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from ixc_assets.errors import IxcAssetsError

CAUSE = "cause"
"""The message without the stream's name, so that a summary can group equal ones."""


@contextmanager
def as_dagster_failure() -> Iterator[None]:
    """Shows our message alone. The errors underneath it may quote a row or a secret."""
    try:
        yield
    except IxcAssetsError as error:
        raise dg.Failure(str(error), {CAUSE: f"{error.cause} {error.fix}".strip()}) from None
