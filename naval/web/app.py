"""The addresses: the pages, a WebSocket that keeps each up to date, and the posts."""

import asyncio
import hashlib
import io
import mimetypes
import secrets
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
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
from naval.sitting.daily import daily_match, day_named
from naval.sitting.rules import FIRST_RULES, Rule, in_order, rules_named, toggled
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
from naval.web.pages import listed, page, part_of, scene_of
from naval.web.rooms import (
    LONGEST_NAME,
    Player,
    Post,
    Room,
    act,
    daily_room,
    joined,
    moved,
    new_room,
    room_as_of,
)
from naval.web.standing import Overview, days_table, standing_of

T = TypeVar("T")

NEW_GAMES = 2_000, 24 * 3600  # from one address, in so many seconds
MOST_GAMES = 20_000
MOST_PAGES = 50  # open at once for one seat

_BEAT = 2  # seconds of quiet, after which a socket shows that it is alive
_TRY_LATER = 1013  # the code with which a socket is closed past MOST_PAGES


def application(lobby: Lobby, hosting: Hosting) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(lobby.tidy())
        scoring = asyncio.create_task(lobby.keep_score())
        yield
        tidying.cancel()
        scoring.cancel()

    mimetypes.add_type("text/javascript", ".js")  # Windows may have been told otherwise
    site = Site(lobby, hosting)
    routes = [
        Route("/g/{link}/join", site.join, methods=["POST"]),
        Route("/g/{link}/listed", site.set_listed, methods=["POST"]),
        Route("/g/{link}/{verb}", site.action, methods=["POST"]),
        WebSocketRoute("/g/{link}/scenes", site.scenes),
        Route("/g/{link}", site.game),
        Route("/g/{link}/{number:int}/{verb}", site.action, methods=["POST"]),
        WebSocketRoute("/g/{link}/{number:int}/scenes", site.scenes),
        Route("/g/{link}/{number:int}", site.game),
        Route("/g/{link}/seat/{ticket}", site.move, methods=["GET", "POST"]),
        Route("/g/{link}/seat.svg", site.private_qr_code),
        Route("/g/{link}/qr.svg", site.qr_code),
        Route("/g/{link}/join", _back_to_form),
        Route("/games", site.create, methods=["POST"]),
        Route("/games", _back_to_form),
        Route("/daily", site.start_daily, methods=["POST"]),
        Route("/daily", site.daily),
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
        self._done: deque[str] = deque(maxlen=2_000)  # the ids of the latest posts

    async def home(self, request: Request) -> Response:
        browser = browser_of(request)
        games = []
        for link, changed in self._lobby.database.links_of(browser).items():
            if at := self._lobby.find(link):
                games.append(listed(at.room, at.room.browsers[browser], changed))
            await asyncio.sleep(0)  # a long list holds up nobody's shot
        every = frozenset(Rule)
        html = page(
            "home.html",
            games=sorted(games, key=lambda game: game.rank),
            form_id=secrets.token_urlsafe(16),
            name=self._last_name(request),
            levels=self._levels.values(),
            rules={rule: in_order(every - toggled(every - {rule}, rule)) for rule in Rule},
            usual=FIRST_RULES,
            chosen=request.query_params.get("level", ""),
            standing=self._standing(request),
            todays=next(iter(self._lobby.database.tries(browser, datetime.now().date())), ""),
        )
        return page_response(request, html)

    async def daily(self, request: Request) -> Response:
        html = page("days.html", name=self._last_name(request), standing=self._standing(request))
        return page_response(request, html)

    async def start_daily(self, request: Request) -> Response:
        """A browser has one try at a day's board at a time, and only its first can count."""
        fields = await fields_of(request)
        _require_cookies(request)
        today = datetime.now().date()
        day = _required(day_named(fields.get("day", [str(today)])[0], today))
        tries = self._lobby.database.tries(browser_of(request), day)
        for at in filter(None, map(self._lobby.find, tries)):
            if at.room.sitting.phase == "battle" or "again" not in fields:
                return RedirectResponse(at.room.path, 303)
        match = daily_match(day, practice=day != today or bool(tries))
        room = daily_room(secrets.token_urlsafe(16), match, browser_of(request), _player(fields))
        self._add(request, room)
        return RedirectResponse(room.path, 303)

    async def create(self, request: Request) -> Response:
        fields = await fields_of(request)
        [level, *_] = fields.get("level", [""])
        if level and level not in self._levels:
            raise Problem.of("no_level", N_("there is no level {text}"), text=quoted(level))
        rules = _required(rules_named(fields.get("rule", ())))
        link = _new_link(browser_of(request), fields)
        to_the_game = with_seat(request, RedirectResponse(f"/g/{link}", 303))
        if self._lobby.find(link):
            return to_the_game
        room = joined(new_room(link, rules, level), browser_of(request), _player(fields), _seed())
        self._add(request, room)
        return to_the_game

    async def game(self, request: Request) -> Response:
        """Looking takes no seat: chat programs open a link to preview it."""
        at = self._room(request)
        if browser_of(request) in at.room.browsers:
            at, side = self._seat(request)
            self._lobby.attend(at)
            shown = self._shown(request, at, side)
            html = page("game.html", private_link=self._private_link(request), **shown)
            return page_response(request, html)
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
        _require_cookies(request)
        room = joined(at.room, browser_of(request), player, _seed())
        if browser_of(request) not in room.browsers:
            raise _full()
        self._lobby.change(at, room)
        return RedirectResponse(f"/g/{room.link}", 303)

    async def move(self, request: Request) -> Response:
        """A seat's private link. As with an invitation, looking takes nothing."""
        at = self._room(request)
        ticket = request.path_params["ticket"].encode()
        for side, player in at.room.players.items():
            if secrets.compare_digest(player.ticket.encode(), ticket):
                room = _required(moved(at.room, browser_of(request), side))
                break
        else:
            raise Problem.of("no_seat", N_("this private link is cut short; copy it again"))
        if request.method != "POST":
            return page_response(request, page("move.html", scene=scene_of(room, side)))
        _require_cookies(request)
        self._lobby.change(at, room)
        self._lobby.database.set_listed(room.link, browser_of(request), True)
        return RedirectResponse(room.path, 303)

    async def set_listed(self, request: Request) -> Response:
        wanted = (await fields_of(request)).get("listed") == ["yes"]
        at, _side = self._seat(request)
        self._lobby.database.set_listed(at.room.link, browser_of(request), wanted)
        return Response(status_code=204)

    async def action(self, request: Request) -> Response:
        """What came of it is told by the socket, as to every other page.

        A page that gets no answer posts again with the same id, and that is not done twice.
        """
        fields = await fields_of(request)
        at, side = self._seat(request)
        post = Post(request.path_params["verb"], request.query_params.get("at", ""), fields)
        post_id = request.query_params.get("id", "")
        if not post_id or post_id not in self._done:
            self._lobby.change(at, _required(act(at.room, side, post, _seed())))
            self._done.append(post_id)
        return Response(status_code=204)

    async def scenes(self, socket: WebSocket) -> None:
        self._seat(socket)  # a stranger is refused before the socket opens
        await socket.accept()
        at, side = self._seat(socket)
        if list(at.pages.values()).count(side) >= MOST_PAGES:
            await socket.close(_TRY_LATER)
            return
        with self._lobby.watching(at, side) as changed:
            sending = asyncio.create_task(self._send_scenes(socket, at, side, changed))
            await socket.receive()  # a page says nothing here until it leaves
            sending.cancel()

    async def qr_code(self, request: Request) -> Response:
        return _qr_code(self._address(request) + self._room(request).room.path)

    async def private_qr_code(self, request: Request) -> Response:
        return _qr_code(self._private_link(request))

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

    def _add(self, request: Request, room: Room) -> None:
        self._new_games.spend(request)
        if self._lobby.database.count() >= MOST_GAMES:
            why = N_(
                "this server holds {most:,} games, which is its limit; its host can start it with "
                "another --data folder, and the games in this one are kept"
            )
            raise Problem.of("too_many", why, most=MOST_GAMES)
        self._lobby.add(room)

    def _standing(self, request: HTTPConnection) -> Overview:
        games = self._lobby.database.games_of(browser_of(request))
        return standing_of(games, datetime.now().date(), self._levels)

    def _shown(self, request: HTTPConnection, at: OpenRoom, side: Side) -> dict[str, Any]:
        """What a scene's template is given."""
        address = self._address(request)
        match = at.room.sitting.match
        over = match and match.winner
        days_games = (
            self._lobby.database.games_on(match.day) if match and match.day and over else []
        )
        return {
            "standing": self._standing(request) if over else None,
            "table": days_table(days_games, at.room.link),
            "scene": scene_of(at.room, side, at.pages.values()),
            "part": part_of(at.room, side),
            "notice": self._lobby.notice(at),
            "address": address,
            "only_here": is_this_machine(address),
        }

    def _private_link(self, request: Request) -> str:
        """Of the seat that the asking browser has."""
        at, side = self._seat(request)
        return f"{self._address(request)}/g/{at.room.link}/seat/{at.room.players[side].ticket}"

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
        if (timed := room_as_of(at.room, datetime.now())) != at.room:
            self._lobby.change(at, timed)
        if "number" not in request.path_params:
            return at, side
        past = self._lobby.find_past(at.room, request.path_params["number"])
        if not past:
            raise Problem.of("no_game", N_("this game has no finished match with that number"))
        return past, side

    def _last_name(self, request: Request) -> str:
        browser = browser_of(request)
        latest = next(iter(self._lobby.database.links_of(browser)), "")
        at = self._lobby.find(latest)
        return at.room.players[at.room.browsers[browser]].name if at else ""


def _new_link(browser: str, fields: dict[str, list[str]]) -> str:
    """A form that is sent twice gives one link, and so one game."""
    if "form_id" not in fields:
        return secrets.token_urlsafe(16)
    return hashlib.sha256(f"{browser} {fields}".encode()).hexdigest()[:32]


def _require_cookies(request: Request) -> None:
    if not keeps_cookies(request):  # the seat would be lost for good
        raise Problem.of("no_cookie", N_("a seat is kept in a cookie; allow them, and try again"))


def _qr_code(link: str) -> Response:
    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", omitsize=True, dark="#13293f")
    return Response(picture.getvalue(), media_type="image/svg+xml")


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


async def _back_to_form(request: Request) -> Response:
    """A refused form leaves its own address in the browser, and the switch of language asks it."""
    form = request.url.path.rpartition("/")[0] or "/"
    return RedirectResponse(f"{form}?{request.url.query}", 303)


def _full() -> Problem:
    why = N_("this game is full; if a seat is yours, bring it here with its private link")
    return Problem.of("full", why)


def _required(result: Result[T, Problem]) -> T:
    if isinstance(result, Failure):
        raise Problem.like(result.failure())  # a copy, as each raise adds to a traceback
    return result.unwrap()
