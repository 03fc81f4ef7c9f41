"""Detects secret columns, and hashes the personal data that the user lists in `hash`."""

import hmac
import re

from ixc_assets.catalog import Entry
from ixc_assets.catalog.personal import snake_case

_SECRET_NAME = re.compile(
    r"senha|passw|pwd|token|secret(?!ari)|credencia|certificado|apikey"
    r"|(^|_)(key|pass|psk|hash)($|_)|(?<!pix_)chave(?!_pix)"
    r"|(priv|private|access|auth|ssh|licen[cs]e|crypt|cryption|app|master|session|shared|client"
    r"|consumer|signing|wpa\d?|wep|wifi|wlan|security)keys?|(api|private|access|ssh)_?keys"
    r"|pass_?(phrase|code)|credential|authorization|keystore"
    r"|(^|[_-])(cv[vc]|jwt|bearer|cookies?|t?otp|puk|pfx|key|pass|psk)\d*($|[_-])|cvv"
    r"|(^|(sim|chip|card|cartao|codigo)_)pin\d?$|security_?code|cod(igo)?_?(de_)?seguranca"
    # `comunidade` alone is part of a rural address.
    r"|community|snmp_?comunidade|comunidade_?(snmp|leitura|escrita)"
)
# These columns contain fields of other records, including passwords, in varying formats.
_SECRET_COLUMNS = {("ixc_logs", "campos")}
_TAX_ID_PUNCTUATION = re.compile(r"[./\s-]")
# A CPF, or a CNPJ: the first twelve characters of one issued from July 2026 may be letters.
_TAX_ID = re.compile(r"\d{11}|[0-9A-Z]{12}\d\d", re.ASCII)


def is_secret(column: str, entry: Entry) -> bool:
    name = column.lower()
    if name in map(str.lower, entry.secrets):
        return True
    if (entry.api_endpoint.lower(), name) in _SECRET_COLUMNS:
        return True
    is_harmless = name in map(str.lower, entry.harmless)
    return not is_harmless and bool(_SECRET_NAME.search(snake_case(column)))


def bare_tax_id(value: str) -> str:
    """A CPF or CNPJ without its punctuation. Any other value is unchanged."""
    bare = _TAX_ID_PUNCTUATION.sub("", value)
    return bare if _TAX_ID.fullmatch(bare) else value


def digest(key: bytes, value: str) -> str:
    """HMAC-SHA256 in hex. Null stays null."""
    return value and hmac.digest(key, bare_tax_id(value).encode(errors="replace"), "sha256").hex()


def key_fingerprint(key: bytes) -> str:
    """Identifies a hash key without revealing it."""
    return digest(key, "ixc-assets key fingerprint")[:16]
