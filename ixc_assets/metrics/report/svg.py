"""Turns a matplotlib figure into SVG that can share an HTML page with other figures."""

import io
import re
import warnings
from xml.etree import ElementTree

from matplotlib import rc_context
from matplotlib.figure import Figure

_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def inline_svg(figure: Figure, name: str, description: str) -> str:
    """`name` must be unique in the page. `description` is for screen readers."""
    text = io.StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": name}), warnings.catch_warnings():
        # The browser draws the text, so the glyphs of matplotlib's fonts do not matter.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure.savefig(text, format="svg", transparent=True, metadata=_NO_METADATA)
    root = ElementTree.fromstring(text.getvalue())
    for element in list(root.iter()):
        element.tag = _without_namespace(element.tag)
        element.attrib = {_without_namespace(key): value for key, value in element.items()}
        # A style sheet inside an SVG would apply to the whole page.
        element[:] = [child for child in element if _without_namespace(child.tag) != "style"]
        element.tail = None
        if element.tag != "text":
            element.text = None
        if element.tag == "g":  # Every figure numbers its groups from 1. Other ids use the salt.
            element.attrib.pop("id", None)
        if path := element.get("d"):
            element.set("d", re.sub(r"(\.\d\d)\d+", r"\1", " ".join(path.split())))
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "aria-label": description}
    return ElementTree.tostring(root, encoding="unicode")


def _without_namespace(name: str) -> str:
    return name.rpartition("}")[2]
