"""`naval serve`."""

import re
from pathlib import Path

import click

from escuadra_io.edge.commands import Command
from escuadra_io.words import N_, _
from naval.edge.storage.folder import data_folder

_SITE = re.compile(r"(https?://[a-z\d.-]+(?::\d+)?)/?")
_USUAL_PORT = re.compile(r"(http:.*):80|(https:.*):443")


def _origin(context: click.Context, option: click.Parameter, url: str | None) -> str:
    """As a browser writes it in a post's Origin."""
    if url is None:
        return ""
    site = _SITE.fullmatch(url.lower())
    if not site:
        raise click.BadParameter(_("write it as https://example.org, with no path"))
    return _USUAL_PORT.sub(r"\1\2", site[1]) if _USUAL_PORT.fullmatch(site[1]) else site[1]


@click.command(
    cls=Command,
    help=N_(
        "Play in a browser, with a friend or the computer.\n\n"
        "One person runs this, and the others need only the link. Every shot is stored, so the "
        "games go on after a restart."
    ),
)
@click.option("--share", is_flag=True, help=N_("Lets phones and computers on your network play."))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8017,
    metavar="N",
    help=N_("Default: 8017. With 0, any that is free."),
)
@click.option("--data", metavar=N_("DIR"), help=N_("The folder in which the games are kept."))
@click.option(
    "--url", callback=_origin, metavar="URL", help=N_("The address of a proxy or tunnel in front.")
)
def serve(share: bool, port: int, data: str | None, url: str) -> None:
    # Here, as `naval --help` imports this file and need not wait for Starlette.
    from naval.web.server import run

    run(share, port, Path(data) if data else data_folder().root, url)
