"""The consultant's logo, embedded so that the report fetches nothing."""

from base64 import b64encode
from pathlib import Path

from ixc_assets.errors import ConfigError

_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "image/png", b"\xff\xd8\xff": "image/jpeg"}
_MOST_BYTES = 500_000


def logo_url(path: Path) -> str:
    fix = "Set `report.logo` to a PNG or JPEG file of up to 500 kB."
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read the logo {path}: {error.strerror}.", fix) from None
    if len(content) > _MOST_BYTES:
        raise ConfigError(f"The logo {path} is too large.", fix)
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            return f"data:{kind};base64,{b64encode(content).decode()}"
    raise ConfigError(f"The logo {path} is not a PNG or JPEG image.", fix)
