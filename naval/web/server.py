"""Where the server listens, what it prints, and how it stops."""

import errno
import io
import os
import socket
import sys
import webbrowser
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path
from threading import Thread

import click
import psutil
import segno
import uvicorn
from returns.result import Failure, Result, Success

from escuadra_io.edge.commands import fail, require
from escuadra_io.edge.files import reason
from escuadra_io.edge.signals import unwinding
from escuadra_io.problems import Problem, printable
from escuadra_io.words import N_, _, language
from naval.edge.background import Background
from naval.web.app import application
from naval.web.database import opened
from naval.web.gate import LARGEST_POST, Hosting
from naval.web.lobby import Lobby

# Interfaces of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vm", "vbox", "virtual", "tun", "utun", "tap", "wg")
_HEADERS = [
    ("Content-Security-Policy", "default-src 'self'; form-action 'self'; frame-ancestors 'none'"),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
    ("Cache-Control", "no-store"),  # so the back button shows the game as it is now
]


def run(share: bool, port: int, folder: Path, url: str) -> None:
    """Serves until it is stopped."""
    hosts = network_addresses() if share else ["127.0.0.1"]
    if not hosts:
        fail(
            Problem.of("no_network", N_("this machine is on no network; join one, or drop --share"))
        )
    with (
        unwinding(),
        require(_listening("0.0.0.0" if share else "127.0.0.1", port)) as listener,
        opened(folder) as database,
        Background() as background,
    ):
        lobby = Lobby(require(database, printable(str(folder))), background)
        addresses = [f"http://{host}:{listener.getsockname()[1]}" for host in hosts]
        site = url or (addresses[0] if share else "")
        config = uvicorn.Config(
            application(lobby, Hosting(share, site, language())),
            headers=_HEADERS,
            log_level="error",
            server_header=False,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=2,
            ws_max_size=LARGEST_POST,
            ws_ping_interval=10,  # a phone that sleeps stops answering, and so is seen to have left
            ws_ping_timeout=10,
        )
        _allow_many_connections()
        _announce(site, addresses, folder)
        _open_browser(site or addresses[0])
        uvicorn.Server(config).run([listener])


def network_addresses() -> list[str]:
    """This machine's, from its interfaces. The likeliest to reach a phone is first."""
    up = [name for name, state in psutil.net_if_stats().items() if state.isup]
    found = [
        (name, IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]

    def doubts(interface: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, address = interface
        return address.is_link_local, name.lower().startswith(_VIRTUAL), not address.is_private

    return [str(address) for name, address in sorted(found, key=doubts) if not address.is_loopback]


def _listening(host: str, port: int) -> Result[socket.socket, Problem]:
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            why = N_("port {port} is in use; stop what is using it, or give another --port")
            return Failure(Problem.of("port_in_use", why, port=port))
        why = N_("port {port} cannot be used ({reason}); give another --port")
        return Failure(Problem.of("bad_port", why, port=port, reason=reason(error)))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or an event waits 40 ms
    return Success(listener)


def _allow_many_connections() -> None:
    """Each player holds two or three, and macOS starts a program with room for 256."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 10_240 if most == resource.RLIM_INFINITY else most
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def _announce(site: str, addresses: list[str], folder: Path) -> None:
    click.echo(_("Batalla naval is at {address}").format(address=site or addresses[0]))
    if site:
        click.echo(_qr_code(site))
        for other in (address for address in addresses if address != site):
            click.echo(_("It is also at {address}").format(address=other))
    else:
        click.echo(_("Only this machine can open it. For phones on your network, add --share."))
    where = printable(str(folder))
    click.echo(_("Games are kept in {folder}. Ctrl-C stops the server.").format(folder=where))


def _qr_code(address: str) -> str:
    """segno draws the light squares, so the colours are set whatever the terminal's own are."""
    drawn = io.StringIO()
    segno.make_qr(address).terminal(drawn, border=2, compact=True)
    lines = drawn.getvalue().splitlines()
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in lines)


def _open_browser(address: str) -> None:
    """With no desktop, Python would start a text browser in this terminal."""
    desktop = os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}
    if desktop or sys.platform != "linux":
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
