from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from ixc_assets.errors import IxcAssetsError


@contextmanager
def as_dagster_failure() -> Iterator[None]:
    """Shows our message alone. The errors underneath it may quote a row or a secret."""
    try:
        yield
    except IxcAssetsError as error:
        raise dg.Failure(str(error)) from None
