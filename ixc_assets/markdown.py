import re


def as_markdown(text: str) -> str:
    """Keeps users' text as text. The catalog shows it unrendered, so it escapes only what it must."""
    markup = r"[\\`*\[\]<>~&]|(?<![^\W_])_|_(?![^\W_])|^[#+-]"
    return re.sub(markup, r"\\\g<0>", " ".join(text.split()))
