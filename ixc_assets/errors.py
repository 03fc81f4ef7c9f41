"""Errors meant for users. Each message gives the cause and the fix, and no secret or row value."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class IxcAssetsError(Exception):
    pass


class ConfigError(IxcAssetsError):
    """The user must change a setting."""


class SourceError(IxcAssetsError):
    """IXC refused a request, or answered in a way that cannot be trusted."""


class AccessError(SourceError):
    """IXC lets this client list nothing at all."""


class UnknownRefusalError(SourceError):
    """Its message quotes IXC's own words, which may name anything."""


class TransientError(SourceError):
    """The same request may work later."""

    def __init__(self, message: str, retry_after_s: float = 0) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class UnreachableError(TransientError, AccessError):
    pass


class HeavyQueryError(TransientError):
    """The same request may work with a smaller page."""


class IgnoredFilterError(SourceError):
    """The rows that came are not the rows that were asked for."""


class WarehouseError(IxcAssetsError):
    """PostgreSQL refused or failed."""


class WarehouseUnavailableError(WarehouseError):
    """PostgreSQL failed for a reason that has nothing to do with the rows being loaded."""


class MassDeleteError(IxcAssetsError):
    """A run would remove more rows than it may without the user's word."""


@contextmanager
def about(client: str, stream: str) -> Iterator[None]:
    """Puts the client and the stream in front of any error of ours that passes through."""
    try:
        yield
    except IxcAssetsError as error:
        error.args = (f"{client}/{stream}: {error}",)
        raise


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the closest known word. Empty if none is."""
    matches = get_close_matches(word.lower(), list(known), n=1, cutoff=0.7)
    return f" Did you mean `{matches[0]}`?" if matches else ""
