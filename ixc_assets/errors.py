"""The errors that users see. No message contains a secret or a row's value."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from enum import StrEnum
from typing import ClassVar, Self


class ErrorCode(StrEnum):
    """Why a run failed. These are a stored format: they are kept in the run log."""

    CONFIG = "config"
    SOURCE = "source"
    SOURCE_TRANSIENT = "source_transient"
    ACCESS_DENIED = "access_denied"
    UNREACHABLE = "unreachable"
    QUERY_TOO_HEAVY = "query_too_heavy"
    FILTER_NOT_HONOURED = "filter_not_honoured"
    CONFIRMATION_NEEDED = "confirmation_needed"
    WAREHOUSE = "warehouse"
    WAREHOUSE_UNAVAILABLE = "warehouse_unavailable"
    VERIFY_FAILED = "verify_failed"
    MAIL_SERVER = "mail_server"
    MAIL_REFUSED = "mail_refused"
    DIED = "died"
    INTERRUPTED = "interrupted"
    UNEXPECTED = "unexpected"


class IxcAssetsError(Exception):
    error_code: ClassVar[ErrorCode] = ErrorCode.UNEXPECTED
    can_retry: ClassVar[bool] = False
    """Whether a later run may succeed without any action from the user."""

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(cause, fix)
        self.cause = cause
        self.fix = fix
        self.subject = ""
        """The client and stream, as `about` sets them."""

    def __str__(self) -> str:
        return " ".join(filter(None, [self.subject and f"{self.subject}:", self.cause, self.fix]))


class ConfigError(IxcAssetsError):
    """The user must change a setting, or confirm a change."""

    error_code = ErrorCode.CONFIG


class ConfirmationError(ConfigError):
    """The run would lose data that cannot be fetched again, so the user must confirm it."""

    error_code = ErrorCode.CONFIRMATION_NEEDED


class OutsideHoursError(IxcAssetsError):
    """The work must wait for the source's `allowed_hours`. Nothing has failed."""

    can_retry = True


class SourceError(IxcAssetsError):
    """IXC refused a request, or answered in a way that cannot be trusted."""

    error_code = ErrorCode.SOURCE


class AccessError(SourceError):
    """IXC does not let this client list any endpoint."""

    error_code = ErrorCode.ACCESS_DENIED
    endpoint_fault = ""
    """Set if the fault may affect only one endpoint. It completes "The endpoint ..."."""

    def or_one_endpoint(self, fault: str) -> Self:
        self.endpoint_fault = fault
        return self


class UnknownRefusalError(SourceError):
    """The message quotes text from IXC, so it must not go into a shareable report."""


class TransientError(SourceError):
    """The same request may work later."""

    error_code = ErrorCode.SOURCE_TRANSIENT
    can_retry = True

    def __init__(self, cause: str, fix: str = "", *, retry_after_s: float = 0) -> None:
        super().__init__(cause, fix)
        self.retry_after_s = retry_after_s


class UnreachableError(TransientError, AccessError):
    """IXC is down, for all endpoints."""

    error_code = ErrorCode.UNREACHABLE


class HeavyQueryError(TransientError):
    """The same request may work with a smaller page."""

    error_code = ErrorCode.QUERY_TOO_HEAVY


class IgnoredFilterError(SourceError):
    """IXC returned rows that do not match the request."""

    error_code = ErrorCode.FILTER_NOT_HONOURED


class WarehouseError(IxcAssetsError):
    """PostgreSQL refused or failed."""

    error_code = ErrorCode.WAREHOUSE


class WarehouseUnavailableError(WarehouseError):
    """PostgreSQL failed for a reason that has nothing to do with the rows being loaded."""

    error_code = ErrorCode.WAREHOUSE_UNAVAILABLE
    can_retry = True


@contextmanager
def about(client: str, stream: str) -> Iterator[None]:
    """Adds the client and stream names to any `IxcAssetsError` raised inside the block."""
    try:
        yield
    except IxcAssetsError as error:
        error.subject = f"{client}/{stream}"
        raise


def suggestion(word: str, known: Iterable[str]) -> str:
    """Returns " Did you mean ...?" with the closest known word, or "" if none is close."""
    matches = get_close_matches(word.lower(), list(known), n=1, cutoff=0.7)
    return f" Did you mean `{matches[0]}`?" if matches else ""


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names))
