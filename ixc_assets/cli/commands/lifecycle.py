"""Renaming a client, and removing one."""

import typer

app = typer.Typer()
