"""The user's copy of our `dagster.yaml`, which their first command wrote and no upgrade touches."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from ixc_assets.home import home
from ixc_assets.monitoring.slots import tag_limits

PACKAGED = Path(__file__).parents[1] / "defs"

_RELEASED = {"fa3576dee10f04b14df9fd4932636c450dd0e2364edee59b314a72b280a09dd3"}
"""The SHA-256 of the file of 0.1.0 and of 0.2.0, which is the same."""
_QUEUE_SECTIONS = (("run_queue",), ("run_coordinator", "config"), ("concurrency", "runs"))
_DAGSTERS_DEFAULT_SLOTS = 10


def settings_file() -> Path:
    folder = Path(os.environ.get("DAGSTER_HOME") or home() / "dagster")
    return folder.expanduser().absolute() / "dagster.yaml"


def install_settings() -> None:
    """Writes our file if there is none, or over a released one that the user did not change."""
    file, ours = settings_file(), (PACKAGED / "dagster.yaml").read_bytes()
    if not file.exists():
        file.write_bytes(ours)
    elif _is_released(file):
        with suppress(OSError):  # It may be mounted read-only, and it still works.
            file.write_bytes(ours)


def missing_settings() -> str | None:
    """What the user must add to their file, in words and as YAML."""
    file = settings_file()
    try:
        if _is_released(file) and os.access(file, os.W_OK):
            return f"{file} is from an older version. The next `sync` or `dev` will replace it."
        settings = yaml.safe_load(file.read_bytes())
    except (OSError, yaml.YAMLError):
        return None  # Either the next command writes it, or Dagster reports the mistake.
    missing = _missing_limits(settings)
    if "use_threads" not in _section(settings, "schedules"):
        missing["schedules"] = {"use_threads": True, "num_workers": 4}
    if not missing:
        return None
    return (
        f"Long runs or a slow tick can delay your other syncs. To prevent that, add these lines to "
        f"{file}, inside the sections that it already has, and restart Dagster:\n"
        + yaml.safe_dump(missing, sort_keys=False).rstrip()
    )


def _missing_limits(settings: Any) -> dict[str, Any]:
    path = next((p for p in _QUEUE_SECTIONS if _section(settings, *p)), _QUEUE_SECTIONS[-1])
    queue = _section(settings, *path)
    slots = queue.get("max_concurrent_runs", _DAGSTERS_DEFAULT_SLOTS)
    if not isinstance(slots, int):
        slots = _DAGSTERS_DEFAULT_SLOTS
    given = queue.get("tag_concurrency_limits")
    limited = [_section(each).get("key") for each in given] if isinstance(given, list) else []
    limits = [{"key": t, "limit": n} for t, n in tag_limits(slots).items() if t not in limited]
    if slots < 0 or not limits:  # With -1 there is always a free slot.
        return {}
    missing: dict[str, Any] = {"tag_concurrency_limits": limits}
    for key in reversed(path):
        missing = {key: missing}
    return missing


def _section(settings: Any, *path: str) -> dict[str, Any]:
    for key in path:
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings if isinstance(settings, dict) else {}


def _is_released(file: Path) -> bool:
    return hashlib.sha256(file.read_bytes()).hexdigest() in _RELEASED
