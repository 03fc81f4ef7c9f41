from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ixc_assets.config import StreamConfig
from ixc_assets.errors import AccessError, IxcAssetsError, OutsideHoursError, WarehouseError
from ixc_assets.sources.api.http.network_errors import is_shareable

Status = Literal["ok", "note", "failed"]
ProbeResult = tuple[Status, str]


@dataclass(frozen=True)
class CheckResult:
    stream: StreamConfig | None
    topic: str
    status: Status
    detail: str
    shareable: bool = True
    """False if the detail may name a host or the client, or quote the server."""
    lines: tuple[str, ...] = ()
    """Extra lines to print below the result. The shareable report leaves them out."""


def run_probe(stream: StreamConfig, topic: str, probe: Callable[[], ProbeResult]) -> CheckResult:
    """Runs a probe, and turns its error into a failed result.

    An `AccessError` is raised instead, because every later probe would fail in the same way.
    """
    try:
        return CheckResult(stream, topic, *probe())
    except (AccessError, OutsideHoursError):
        raise
    except IxcAssetsError as error:
        return failure(stream, topic, error)


def failure(stream: StreamConfig | None, topic: str, error: IxcAssetsError) -> CheckResult:
    shareable = is_shareable(error) and not isinstance(error, WarehouseError)
    return CheckResult(stream, topic, "failed", str(error), shareable)
