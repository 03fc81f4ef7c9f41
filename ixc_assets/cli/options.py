"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

ConfigFile = Annotated[
    Path | None,
    typer.Option(
        "--config",
        "-c",
        help="The config file. The default is IXC_ASSETS_CONFIG, or else ./clients.yml.",
    ),
]
Client = Annotated[
    str | None, typer.Option("--client", help="Use only this client (one ISP in the config).")
]
Streams = Annotated[
    list[str] | None,
    typer.Option("--stream", help="Use only this stream. You can repeat this option."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")]
Send = Annotated[
    bool, typer.Option("--send", help="Mail the report of --month now, as that month's delivery.")
]
To = Annotated[
    str | None, typer.Option("--to", help="With --send, mail it only to this address, as a trial.")
]
Port = Annotated[
    int, typer.Option(min=1, max=65535, help="The port of Dagster's UI, on 127.0.0.1.")
]


def flag(name: str, text: str) -> object:
    return typer.Option(name, help=text)
