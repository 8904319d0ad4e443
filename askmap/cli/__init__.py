"""The command line: thin commands over the API."""

import io
import logging
import sys

import click

from askmap.cli.commands import askmap
from askmap.core.errors import AskmapError
from askmap.core.process import take_over


def main() -> None:
    take_over()
    # A pipe or a Windows console may default to an encoding that lacks a book's characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.getLogger("askmap").addHandler(logging.StreamHandler())
    try:
        sys.exit(askmap.main(prog_name="askmap", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (AskmapError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(2)
    except click.Abort:
        click.echo("Stopped. No map or export was left half written.", err=True)
        sys.exit(130)
