"""The addresses: the pages, a WebSocket that keeps each up to date, and the posts."""

import asyncio
import io
import mimetypes
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import segno
from returns.result import Failure, Result
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_
from naval.game import Side
from naval.players.levels import LEVELS
from naval.sitting.rules import Rule, in_order, rules_named, toggled
from naval.solver.machine_code import has_numba
from naval.web.gate import (
    Allowance,
    Gate,
    Hosting,
    browser_of,
    fields_of,
    is_this_machine,
    keeps_cookies,
    page_response,
    refusal,
    with_seat,
)
from naval.web.lobby import IDLE_DAYS, Lobby, OpenRoom
from naval.web.pages import page, part_of, scene_of
from naval.web.rooms import LONGEST_NAME, Player, Post, Room, act, joined, new_room

T = TypeVar("T")

NEW_GAMES = 2_000, 24 * 3600  # from one address, in so many seconds
MOST_GAMES = 20_000
MOST_PAGES = 50  # open at once for one seat

_BEAT = 2  # seconds of quiet, after which a socket shows that it is alive


def application(lobby: Lobby, hosting: Hosting) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(lobby.tidy())
        yield
        tidying.cancel()

    mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise
    site = Site(lobby, hosting)
    routes = [
        Route("/g/{link}/join", site.join, methods=["POST"]),
        Route("/g/{link}/{verb}", site.action, methods=["POST"]),
        WebSocketRoute("/g/{link}/scenes", site.scenes),
        Route("/g/{link}/qr.svg", site.qr_code),
        Route("/g/{link}", site.game),
        Route("/games", site.create, methods=["POST"]),
        Route("/", site.home),
        Mount("/static", StaticFiles(packages=[("naval.web", "static")])),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Gate, hosting)],
        exception_handlers={HTTPException: _no_page},
        lifespan=lifespan,
    )


class Site:
    """The endpoints. Each reads its post before it finds its room, and then never waits."""

    def __init__(self, lobby: Lobby, hosting: Hosting) -> None:
        self._lobby = lobby
        self._hosting = hosting
        self._levels = {
            name: level for name, level in LEVELS.items() if has_numba() or not level.needs_numba
        }
        why = N_("your address has started {most:,} games today, which is the limit")
        self._new_games = Allowance(*NEW_GAMES, why)

    async def home(self, request: Request) -> Response:
        games = self._games_of(request)
        every = frozenset(Rule)
        html = page(
            "home.html",
            games=[scene_of(room, side) for room, side in games],
            name=self._last_name(request),
            levels=self._levels.values(),
            rules={rule: in_order(every - toggled(every - {rule}, rule)) for rule in Rule},
            usual=[Rule.NAMED],
        )
        return page_response(request, html)

    async def create(self, request: Request) -> Response:
        fields = await fields_of(request)
        [level, *_] = fields.get("level", [""])
        if level and level not in self._levels:
            raise Problem.of("no_level", N_("there is no level {text}"), text=quoted(level))
        rules = _required(rules_named(fields.get("rule", ())))
        room = new_room(secrets.token_urlsafe(16), rules, level)
        room = joined(room, browser_of(request), _player(fields), _seed())
        self._new_games.spend(request)
        if self._lobby.database.count() >= MOST_GAMES:
            why = N_("this server holds {most:,} games, which is its limit")
            raise Problem.of("too_many", why, most=MOST_GAMES)
        self._lobby.add(room)
        return with_seat(request, RedirectResponse(f"/g/{room.link}", 303))

    async def game(self, request: Request) -> Response:
        """Looking takes no seat: chat programs open a link to preview it."""
        at = self._room(request)
        side = at.room.browsers.get(browser_of(request))
        if side:
            self._lobby.attend(at)
            return page_response(request, page("game.html", **self._shown(request, at, side)))
        if at.room.sitting.full:
            raise _full()
        seen = scene_of(at.room, "player")
        name = self._last_name(request)
        html = page(
            "invitation.html", link=seen.link, host=seen.me.name, rules=seen.rules, name=name
        )
        return page_response(request, html)

    async def join(self, request: Request) -> Response:
        player = _player(await fields_of(request))
        at = self._room(request)
        if not keeps_cookies(request):  # the seat would be lost for good
            raise Problem.of(
                "no_cookie", N_("a seat is kept in a cookie; allow them, and try again")
            )
        room = joined(at.room, browser_of(request), player, _seed())
        if browser_of(request) not in room.browsers:
            raise _full()
        self._lobby.change(at, room)
        return RedirectResponse(f"/g/{room.link}", 303)

    async def action(self, request: Request) -> Response:
        """What came of it is told by the socket, as to every other page."""
        fields = await fields_of(request)
        at, side = self._seat(request)
        post = Post(request.path_params["verb"], request.query_params.get("at", ""), fields)
        self._lobby.change(at, _required(act(at.room, side, post, _seed())))
        return Response(status_code=204)

    async def scenes(self, socket: WebSocket) -> None:
        at, side = self._seat(socket)
        if list(at.pages.values()).count(side) >= MOST_PAGES:
            await socket.close()
            return
        with self._lobby.watching(at, side) as changed:
            await socket.accept()
            sending = asyncio.create_task(self._send_scenes(socket, at, side, changed))
            await socket.receive()  # a page says nothing here until it leaves
            sending.cancel()

    async def qr_code(self, request: Request) -> Response:
        link = f"{self._address(request)}/g/{self._room(request).room.link}"
        picture = io.BytesIO()
        segno.make_qr(link).save(picture, kind="svg", omitsize=True, dark="#13293f")
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def _send_scenes(
        self, socket: WebSocket, at: OpenRoom, side: Side, changed: asyncio.Event
    ) -> None:
        """Each scene that differs from the last, so even their number tells nothing hidden."""
        sent = ""
        with suppress(WebSocketDisconnect):
            while True:
                while not await _soon(changed):
                    await socket.send_text("")
                changed.clear()
                shown = self._shown(socket, at, side)
                scene = page(shown["scene"].template, **shown)
                if scene != sent:
                    await socket.send_text(scene)
                    sent = scene

    def _shown(self, request: HTTPConnection, at: OpenRoom, side: Side) -> dict[str, Any]:
        """What a scene's template is given."""
        address = self._address(request)
        return {
            "scene": scene_of(at.room, side, at.pages.values()),
            "part": part_of(at.room, side),
            "notice": self._lobby.notice(at),
            "address": address,
            "private": is_this_machine(address),
        }

    def _address(self, request: HTTPConnection) -> str:
        """What a link for a friend begins with."""
        scheme = "https" if request.url.is_secure else "http"
        asked = f"{scheme}://{request.headers['host'].lower()}"
        own = self._hosting.site
        return own if own and (is_this_machine(asked) or own.startswith("https")) else asked

    def _room(self, request: HTTPConnection) -> OpenRoom:
        at = self._lobby.find(request.path_params["link"])
        if not at:
            why = N_(
                "there is no such game: the link is cut short, or nobody played it in {days} days"
            )
            raise Problem.of("no_game", why, days=IDLE_DAYS)
        return at

    def _seat(self, request: HTTPConnection) -> tuple[OpenRoom, Side]:
        at = self._room(request)
        side = at.room.browsers.get(browser_of(request))
        if not side:
            raise Problem.of("no_seat", N_("you have no seat in this game"))
        return at, side

    def _games_of(self, request: Request, most: int = 5) -> list[tuple[Room, Side]]:
        browser = browser_of(request)
        found = map(self._lobby.find, self._lobby.database.links_of(browser, most))
        return [(at.room, at.room.browsers[browser]) for at in found if at]

    def _last_name(self, request: Request) -> str:
        return "".join(room.players[side].name for room, side in self._games_of(request, 1))


def _player(fields: dict[str, list[str]]) -> Player:
    """The name is on one line, with no character that would hide or turn round the text near it."""
    typed = " ".join(fields.get("name", [""])[0].split())
    name = "".join(char for char in typed if char.isprintable() or char == "\N{ZWJ}").strip()
    if len(name) > LONGEST_NAME:
        raise Problem.of("long_name", N_("a name may have {most} characters"), most=LONGEST_NAME)
    return Player(name, ticket=secrets.token_urlsafe(16))


def _seed() -> int:
    return secrets.randbits(128)


async def _soon(changed: asyncio.Event) -> bool:
    try:
        async with asyncio.timeout(_BEAT):
            return await changed.wait()
    except TimeoutError:
        return False


async def _no_page(request: Request, error: Exception) -> Response:
    return refusal(request, Problem.of("no_page", N_("there is no such page")))


def _full() -> Problem:
    why = N_("this game is full; if a seat is yours, open it in the browser that took it")
    return Problem.of("full", why)


def _required(result: Result[T, Problem]) -> T:
    if isinstance(result, Failure):
        raise Problem.like(result.failure())  # a copy, as each raise adds to a traceback
    return result.unwrap()
