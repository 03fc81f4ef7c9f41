import re


def as_markdown(text: str) -> str:
    """Escapes users' text for Markdown.

    It escapes as little as possible, because Dagster's catalog also shows the text without
    rendering it.
    """
    markup = r"[\\`*\[\]<>~&]|(?<![^\W_])_|_(?![^\W_])|^[#+-]"
    return re.sub(markup, r"\\\g<0>", " ".join(text.split()))
