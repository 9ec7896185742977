"""Who is asking, in what language, and whether to serve them; and the cookies that remember it."""

import hashlib
import re
import secrets
from collections import Counter
from time import monotonic
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from escuadra_io.problems import Problem, quoted, sentence
from escuadra_io.words import LANGUAGES, N_, speak
from naval.web.pages import page

LARGEST_POST = 4096  # bytes
REQUESTS = 5_000, 10  # from one address, in so many seconds

_COOKIE_AGE = 365 * 24 * 3600
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)
_HOST = re.compile(r"([\w.-]{1,253}|\[[\da-f:.]{2,45}\])(:\d{1,5})?", re.ASCII)
_THIS_MACHINE = ("127.0.0.1", "localhost", "[::1]")
_STATUS = {  # by a Problem's kind; any other is 400
    "full": 403,
    "no_seat": 403,
    "other_seat": 403,
    "no_cookie": 403,
    "no_hints": 403,
    "foreign_origin": 403,
    "no_game": 404,
    "no_page": 404,
    "not_now": 409,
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
            answer = refusal(Request(scope), problem) if is_page else WebSocketClose()
            await answer(scope, receive, send)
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


# What a request says


async def fields_of(request: Request) -> dict[str, list[str]]:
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


def keeps_cookies(request: HTTPConnection) -> bool:
    return _secret(request) == request.cookies.get("seat")


def browser_of(request: HTTPConnection) -> str:
    """What the server knows a browser by. Its cookie cannot be worked out from this."""
    return hashlib.sha256(_secret(request).encode()).hexdigest()


def is_this_machine(address: str) -> bool:
    named = _HOST.fullmatch(address.partition("://")[2])
    return bool(named and named[1] in _THIS_MACHINE)


# What it is answered


def page_response(request: Request, html: str, status: int = 200) -> Response:
    """The switch of language is `?lang=` on any page, and must not stay in a link to copy."""
    lang = request.query_params.get("lang")
    if lang not in LANGUAGES:
        return with_seat(request, HTMLResponse(html, status))
    same_page = RedirectResponse("/" + request.scope["path"].lstrip("/"), 303)
    return _with_cookie(request, same_page, "lang", lang)


def with_seat(request: Request, response: Response) -> Response:
    """A post from another site comes with no cookie, and must not replace the one there is."""
    if request.method == "POST" and response.status_code >= 400:
        return response
    return _with_cookie(request, response, "seat", _secret(request))


def _with_cookie(request: Request, response: Response, name: str, value: str) -> Response:
    secure = request.scope["scheme"] == "https"
    response.set_cookie(name, value, _COOKIE_AGE, secure=secure, httponly=True, samesite="lax")
    return response


def refusal(request: Request, problem: Problem) -> Response:
    """A page for a person, and one line for the script."""
    status = _STATUS.get(problem.kind, 400)
    if "text/html" in request.headers.get("accept", ""):
        html = page("refusal.html", why=sentence(problem), kind=problem.kind)
        return page_response(request, html, status)
    return PlainTextResponse(sentence(problem), status, {"Refusal": problem.kind})
