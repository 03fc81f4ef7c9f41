"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", "-c", help="Default: IXC_ASSETS_CONFIG, else ./clients.yml."),
]
Client = Annotated[str | None, typer.Option("--client", help="Only this client.")]
Streams = Annotated[
    list[str] | None, typer.Option("--stream", help="Only this stream. Repeatable.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Port = Annotated[int, typer.Option(min=1, max=65535, help="The UI's port on 127.0.0.1.")]


def flag(name: str, text: str) -> object:
    return typer.Option(name, help=text)
