"""HTTP: the pages, a WebSocket that keeps each up to date, the posts, and their limits."""

import asyncio
import hashlib
import io
import mimetypes
import re
import secrets
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qs, urlsplit

import segno
from returns.result import Failure, Result
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose, WebSocketDisconnect

from escuadra_io.problems import Problem, quoted, sentence
from escuadra_io.words import LANGUAGES, N_, speak
from naval.edge.warmup import notice_of
from naval.game import Side
from naval.players.levels import LEVELS
from naval.sitting.rules import Rule, in_order, rules_named, toggled
from naval.solver.machine_code import has_numba
from naval.web.lobby import IDLE_DAYS, Lobby, OpenRoom
from naval.web.pages import page, part_of, scene_of
from naval.web.rooms import LONGEST_NAME, Action, Room, act, seated
from naval.web.thinker import Warming

T = TypeVar("T")

LARGEST_POST = 4096  # bytes
REQUESTS = 5_000, 10  # from one address, in so many seconds
NEW_GAMES = 2_000, 24 * 3600
MOST_GAMES = 20_000
MOST_PAGES = 50  # open at once for one seat

_BEAT = 10  # seconds of quiet, after which a socket shows that it is alive
_COOKIE_AGE = 365 * 24 * 3600
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_HOST = re.compile(r"([\w.-]{1,253}|\[[\da-f:.]{2,45}\])(:\d{1,5})?", re.ASCII)
_THIS_MACHINE = ("127.0.0.1", "localhost", "[::1]")
_STATUS = {  # by a Problem's kind; any other is 400
    "full": 403,
    "no_seat": 403,
    "no_cookie": 403,
    "no_hints": 403,
    "foreign_origin": 403,
    "no_game": 404,
    "no_page": 404,
    "stale": 409,
    "out_of_turn": 409,
    "too_large": 413,
    "too_many": 429,
    "not_stored": 503,
}


class Hosting(NamedTuple):
    shared: bool  # whether other machines may ask, by whatever name they know this one
    site: str  # where friends reach it, as "https://example.org"; none if they cannot
    lang: str  # for a browser that speaks neither


class Allowance:
    """So many for each address, in each period of so many seconds."""

    def __init__(self, most: int, seconds: int, message: str) -> None:
        self._most = most
        self._seconds = seconds
        self._message = message
        self._used: Counter[str] = Counter()
        self._since = monotonic()

    def spend(self, request: HTTPConnection) -> None:
        if monotonic() - self._since > self._seconds:
            self._used.clear()
            self._since = monotonic()
        address = request.client.host if request.client else ""
        self._used[address] += 1
        if self._used[address] > self._most:
            raise Problem.of("too_many", self._message, most=self._most)


def application(lobby: Lobby, hosting: Hosting) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(lobby.tidy())
        yield
        tidying.cancel()
        lobby.close()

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


class Gate:
    """Before every request: its language, and whether to serve it. A Problem is a refusal."""

    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self._app = app
        self._hosting = hosting
        why = N_("too many requests have come from your address; wait a few seconds")
        self._requests = Allowance(*REQUESTS, why)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        speak(_language(request, self._hosting.lang))
        try:
            self._requests.spend(request)
            self._check(request)
            await self._app(scope, receive, send)
        except Problem as problem:
            is_page = scope["type"] == "http"
            refusal = _refusal(Request(scope), problem) if is_page else WebSocketClose()
            await refusal(scope, receive, send)
        except ClientDisconnect:
            pass

    def _check(self, request: HTTPConnection) -> None:
        host = request.headers.get("host", "").lower()
        named = _HOST.fullmatch(host)
        known = (*_THIS_MACHINE, urlsplit(self._hosting.site).hostname)
        # A site elsewhere can point a name of its own at this machine.
        if not named or not (self._hosting.shared or named[1] in known):
            why = N_("this server does not answer to {host}; start it with --url or --share")
            raise Problem.of("foreign_host", why, host=quoted(host))
        origin = request.headers.get("origin")
        ours = (None, f"http://{host}", f"https://{host}", self._hosting.site or None)
        elsewhere = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        # Any site may link to a page, but only our own pages may post or open a socket.
        is_link = request.scope.get("method") in ("GET", "HEAD")
        if not is_link and (origin not in ours or elsewhere):
            why = N_("this was posted from another site; behind a proxy, start with --url")
            raise Problem.of("foreign_origin", why)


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
        return _page(request, html)

    async def create(self, request: Request) -> Response:
        fields = await _fields(request)
        [level, *_] = fields.get("level", [""])
        if level and level not in self._levels:
            raise Problem.of("no_level", N_("there is no level {text}"), text=quoted(level))
        rules = _required(rules_named(fields.get("rule", ())))
        room = Room(secrets.token_urlsafe(16), rules, level)
        room = seated(room, _key(request), _name(fields), _seed())
        self._new_games.spend(request)
        if self._lobby.database.count() >= MOST_GAMES:
            why = N_("this server holds {most:,} games, which is its limit")
            raise Problem.of("too_many", why, most=MOST_GAMES)
        self._lobby.add(room)
        return _with_seat(request, RedirectResponse(f"/g/{room.link}", 303))

    async def game(self, request: Request) -> Response:
        """Looking takes no seat: chat programs open a link to preview it."""
        at = self._room(request)
        side = at.room.side_of(_key(request))
        if side:
            self._lobby.attend(at)
            return _page(request, page("game.html", **self._shown(request, at, side)))
        if at.room.full:
            raise _full()
        seen = scene_of(at.room, "player")
        name = self._last_name(request)
        html = page(
            "invitation.html", link=seen.link, host=seen.me.name, rules=seen.rules, name=name
        )
        return _page(request, html)

    async def join(self, request: Request) -> Response:
        name = _name(await _fields(request))
        at = self._room(request)
        if _secret(request) != request.cookies.get("seat"):  # the seat would be lost for good
            raise Problem.of(
                "no_cookie", N_("a seat is kept in a cookie; allow them, and try again")
            )
        room = seated(at.room, _key(request), name, _seed())
        if not room.side_of(_key(request)):
            raise _full()
        self._lobby.change(at, room)
        return RedirectResponse(f"/g/{room.link}", 303)

    async def action(self, request: Request) -> Response:
        """What came of it is told by the socket, as to every other page."""
        fields = await _fields(request)
        at, side = self._seat(request)
        action = Action(request.path_params["verb"], request.query_params.get("at", ""), fields)
        self._lobby.change(at, _required(act(at.room, side, action, _seed())))
        return Response(status_code=204)

    async def scenes(self, socket: WebSocket) -> None:
        at, side = self._seat(socket)
        if list(at.pages.values()).count(side) >= MOST_PAGES:
            await socket.close()
            return
        with at.watched(side) as changed:
            await socket.accept()
            self._lobby.attend(at)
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
        delay = at.delay
        return {
            "scene": scene_of(at.room, side, at.pages.values()),
            "part": part_of(at.room, side, at.answers),
            "notice": notice_of(delay.progress) if isinstance(delay, Warming) else sentence(delay),
            "address": address,
            "private": _is_this_machine(address),
        }

    def _address(self, request: HTTPConnection) -> str:
        """What a link for a friend begins with."""
        scheme = "https" if request.url.is_secure else "http"
        asked = f"{scheme}://{request.headers['host'].lower()}"
        own = self._hosting.site
        return own if own and (_is_this_machine(asked) or own.startswith("https")) else asked

    def _room(self, request: HTTPConnection) -> OpenRoom:
        at = self._lobby.find(request.path_params["link"])
        if not at:
            why = N_("there is no such game: the link is cut short, or it lay idle for {days} days")
            raise Problem.of("no_game", why, days=IDLE_DAYS)
        return at

    def _seat(self, request: HTTPConnection) -> tuple[OpenRoom, Side]:
        at = self._room(request)
        side = at.room.side_of(_key(request))
        if not side:
            raise Problem.of("no_seat", N_("you have no seat in this game"))
        return at, side

    def _games_of(self, request: Request, most: int = 5) -> list[tuple[Room, Side]]:
        key = _key(request)
        found = map(self._lobby.find, self._lobby.database.links_of(key, most))
        return [(at.room, side) for at in found if at and (side := at.room.side_of(key))]

    def _last_name(self, request: Request) -> str:
        return "".join(room.players[side].name for room, side in self._games_of(request, 1))


# What a request says


async def _fields(request: Request) -> dict[str, list[str]]:
    """A form's. Nothing is read past the limit."""
    too_large = Problem.of("too_large", N_("a post may have {most:,} bytes"), most=LARGEST_POST)
    if float(request.headers.get("content-length", 0)) > LARGEST_POST:
        raise too_large
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_POST:
            raise too_large
    return parse_qs(body.decode(errors="replace"))


def _name(fields: dict[str, list[str]]) -> str:
    """On one line, and with no character that would hide or turn round the text beside it."""
    typed = " ".join(fields.get("name", [""])[0].split())
    name = "".join(char for char in typed if char.isprintable() or char == "\N{ZWJ}").strip()
    if len(name) > LONGEST_NAME:
        raise Problem.of("long_name", N_("a name may have {most} characters"), most=LONGEST_NAME)
    return name


def _language(request: HTTPConnection, otherwise: str) -> str:
    """The switch's, or else the first that the browser lists: it puts its favourite first."""
    listed = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wishes = (request.cookies.get("lang"), *listed)
    return next((lang for lang in wishes if lang in LANGUAGES), otherwise)


def _secret(request: HTTPConnection) -> str:
    """The browser's, or a new one that the response must give it."""
    given = request.cookies.get("seat", "")
    secret: str = request.scope.setdefault(
        "secret", given if _SECRET.fullmatch(given) else secrets.token_urlsafe(32)
    )
    return secret


def _key(request: HTTPConnection) -> str:
    return hashlib.sha256(_secret(request).encode()).hexdigest()


def _is_this_machine(address: str) -> bool:
    named = _HOST.fullmatch(address.partition("://")[2])
    return bool(named and named[1] in _THIS_MACHINE)


def _seed() -> int:
    return secrets.randbits(128)


async def _soon(changed: asyncio.Event) -> bool:
    try:
        async with asyncio.timeout(_BEAT):
            return await changed.wait()
    except TimeoutError:
        return False


# What it is answered


def _page(request: Request, html: str, status: int = 200) -> Response:
    """The switch of language is `?lang=` on any page, and must not stay in a link to copy."""
    lang = request.query_params.get("lang")
    if lang not in LANGUAGES:
        return _with_seat(request, HTMLResponse(html, status))
    same_page = RedirectResponse("/" + request.scope["path"].lstrip("/"), 303)
    return _with_cookie(request, same_page, "lang", lang)


def _with_seat(request: Request, response: Response) -> Response:
    """A post from another site comes with no cookie, and must not replace the one there is."""
    if request.method == "POST" and response.status_code >= 400:
        return response
    return _with_cookie(request, response, "seat", _secret(request))


def _with_cookie(request: Request, response: Response, name: str, value: str) -> Response:
    secure = request.scope["scheme"] == "https"
    response.set_cookie(name, value, _COOKIE_AGE, secure=secure, httponly=True, samesite="lax")
    return response


def _refusal(request: Request, problem: Problem) -> Response:
    """A page for a person, and one line for the script."""
    status = _STATUS.get(problem.kind, 400)
    if "text/html" in request.headers.get("accept", ""):
        return _page(request, page("refusal.html", why=sentence(problem)), status)
    return PlainTextResponse(sentence(problem), status, {"Refusal": problem.kind})


async def _no_page(request: Request, error: Exception) -> Response:
    return _refusal(request, Problem.of("no_page", N_("there is no such page")))


def _full() -> Problem:
    why = N_("this game is full; if a seat is yours, open it in the browser that took it")
    return Problem.of("full", why)


def _required(result: Result[T, Problem]) -> T:
    if isinstance(result, Failure):
        raise Problem.like(result.failure())  # a copy, as each raise adds to a traceback
    return result.unwrap()
