"""Terminal output in which users' and IXC's text stays text: no markup and no control codes."""

import json
import sys
from collections.abc import Iterable, Sequence

import typer
from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ixc_assets.errors import ConfigError
from ixc_assets.shell_commands import for_this_shell

_WIDTH_IN_A_PIPE = 200


def console(*, stderr: bool = False) -> Console:
    output = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
    if not output.is_terminal:
        output.width = _WIDTH_IN_A_PIPE
    return output


def plain(value: object, style: str = "") -> Text:
    if isinstance(value, Text):
        return value
    text = "-" if value is None else f"{value:,}" if type(value) is int else str(value)
    return Text("".join(c if c.isprintable() else repr(c)[1:-1] for c in text), style)


def say(message: object, style: str = "") -> None:
    console().print(_message(message, style), soft_wrap=True)


def print_error(problem: object) -> None:
    console(stderr=True).print(Text("Error:", "bold red"), _message(problem), soft_wrap=True)


def print_warning(problem: object, label: str = "Warning") -> None:
    console(stderr=True).print(Text(f"{label}:", "yellow"), _message(problem), soft_wrap=True)


def confirm(question: str, otherwise: str) -> bool:
    if not sys.stdin.isatty():
        raise ConfigError(
            f"{otherwise}, because there is no terminal in which to ask for confirmation.",
            "Add --yes to confirm.",
        )
    return typer.confirm(question)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    console().print(_table(headers, list(rows)))


def print_streams(client: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row begins with a stream's name. If the table is too wide for the terminal, this prints a list."""
    output, rows = console(), list(rows)
    table = _table((f"Streams of\n{client}", *headers), rows)
    if output.measure(table, options=output.options.update_width(10_000)).maximum <= output.width:
        output.print(table)
        return
    for stream, *values in rows:
        facts = (
            Text.assemble(" ".join(header.lower().split()), ": ", plain(value))
            for header, value in zip(headers, values, strict=True)
            if value is not None
        )
        say(f"{client}/{stream}", "bold")
        output.print(Padding.indent(Text("; ").join(facts), 2))


def _message(message: object, style: str = "") -> Text:
    return plain(message if isinstance(message, Text) else for_this_shell(str(message)), style)


def _table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for index, header in enumerate(headers):
        numeric = any(type(row[index]) is int for row in rows)
        table.add_column(header, justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    return table


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=lambda moment: moment.isoformat()))
