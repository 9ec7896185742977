"""The server, as any HTTP client meets it."""

import asyncio
import re
import socket
import sqlite3
from contextlib import closing

import httpx
import psutil
import pytest

from naval.sitting.rules import rules_named
from naval.web import app, lobby
from naval.web.database import FILE, opened
from naval.web.rooms import Room
from naval.web.thinker import Thinker
from tests.naval.web.support import Served, Visitor, attribute, player, store
from tests.naval.web.test_rooms import ONE, OTHER, OURS, REPLIES, SHOTS


def test_opening_a_link_takes_no_seat_and_a_third_person_is_told_that_it_is_full(served):
    ana, preview, luis, third = (Visitor(served.address) for _ in range(4))
    link = ana.create(name="Ana")
    assert len(link.removeprefix("/g/")) >= 22
    assert "Ana challenges you" in preview.get(link).text
    assert [luis.join(link).status_code for _ in range(2)] == [303, 303]
    assert third.join(link).status_code == 403
    assert "This game is full" in preview.get(link).text
    assert third.act("resign", at="0.0").status_code == 403
    assert third.get(f"{link}/events").status_code == 403
    assert link in luis.get("/").text
    assert link not in third.get("/").text


def test_a_seat_is_a_cookie_that_no_script_reads_and_is_not_given_to_one_who_keeps_none(served):
    ana = Visitor(served.address)
    assert "HttpOnly" in ana.get("/").headers["set-cookie"]
    link = ana.create()
    assert ana.cookies["seat"] not in ana.page()
    assert "cookie" in Visitor(served.address).post(f"{link}/join").text
    assert Visitor(served.address).join(link).status_code == 303


def test_two_streams_that_differ_only_in_the_other_layout_are_the_same_bytes(tmp_path):
    def stream(link, fidgets):
        ana = Visitor(server.address).sit(link, "Ana")
        luis = Visitor(server.address).sit(link, "Luis")
        moves = [(luis, "ready", []), (ana, "ready", [])]
        for ours, theirs in zip(SHOTS, REPLIES, strict=True):
            moves += [(ana, "fire", ours), (luis, "fire", theirs)]
        with ana.events() as scenes:
            yield next(scenes)
            for _ in range(fidgets):
                luis.act("rotate")
            for who, verb, cell in moves:
                assert who.act(verb, cell=cell).status_code == 204
                yield next(scenes).replace(link, "one")
                yield ana.page().replace(link, "one")

    named = rules_named("named").unwrap()
    for link, layout in ("one", ONE), ("two", OTHER):
        players = {"player": player("Ana", OURS), "enemy": player("Luis", layout)}
        store(tmp_path, Room(link, named, players=players))
    with Served(tmp_path) as server:
        one, two = list(stream("one", fidgets=0)), list(stream("two", fidgets=2))
    assert one[1:] == two[1:]
    assert one[0] == two[0].replace("/two", "/one")


def test_a_shot_brings_the_map_that_it_changed_and_a_new_stream_brings_both(friends):
    def maps(scene):
        return re.findall(r'id="(theirs|ours)"', scene)

    ana, luis = friends
    for who in friends:
        who.act("ready")
    with ana.events() as scenes:
        assert maps(next(scenes)) == ["theirs", "ours"]
        ana.act("fire", cell="A1")
        assert maps(next(scenes)) == ["theirs"]
        luis.act("fire", cell="A1")
        assert maps(next(scenes)) == ["ours"]
    assert maps(ana.scene_with("</main>")) == ["theirs", "ours"]


def test_each_sees_whether_the_other_is_connected(friends):
    ana, luis = friends
    with ana.events() as scenes:
        assert "not connected" in next(scenes)
        with luis.events():
            assert "presence on" in next(scenes)
        assert "not connected" in next(scenes)


def test_a_page_that_stays_open_but_does_not_answer_is_not_connected(monkeypatch):
    at = lobby.OpenRoom(Room("link"))
    with at.watched("enemy"):
        assert at.connected == {"enemy"}
        monkeypatch.setattr(lobby, "monotonic", lambda: at.heard["enemy"] + 31)
        at.call_roll()
        assert not at.connected


def test_the_computer_replies_even_if_its_process_is_lost(served):
    ana = Visitor(served.address)
    ana.create(level="medium")
    ana.act("ready")
    ana.act("fire", cell="A1")
    assert attribute("moment", ana.scene_with("Your turn")) == "0.1"
    children = psutil.Process(served.process.pid).children()
    [thinker] = [child for child in children if "thinker" in child.cmdline()[-1]]
    thinker.kill()
    thinker.wait()
    ana.act("fire", cell="A2")
    assert attribute("moment", ana.scene_with("Your turn")) == "0.2"


def test_a_name_stays_text(served):
    ana = Visitor(served.address)
    link = ana.create(name='<b>"{x}\n\n\u202eevent: ñ')
    for html in ana.page(), ana.scene_with("</main>"), Visitor(served.address).get(link).text:
        assert "&lt;b&gt;&#34;{x} event: ñ" in html


@pytest.mark.parametrize(
    ("accepted", "words"),
    [("es-AR,es;q=0.9,en;q=0.8", "Tu nombre"), ("pt,en;q=0.5,es;q=0.1", "Your name")],
)
def test_the_language_follows_the_browser_until_it_is_switched(served, accepted, words):
    visitor = Visitor(served.address, headers={"Accept-Language": accepted})
    assert words in visitor.get("/").text
    switch = re.search(r'href="(\?lang=..)"', visitor.get("/").text)[1]
    assert visitor.get(f"/{switch}").headers["location"] == "/"
    assert words not in visitor.get("/").text


@pytest.mark.parametrize(
    ("sent", "status", "words"),
    [
        ({"headers": {"Origin": "http://example.org"}}, 403, "another site"),
        ({"headers": {"Origin": "http://127.0.0.1:1"}}, 403, "another site"),
        ({"headers": {"Origin": "null"}}, 403, "another site"),
        ({"headers": {"Sec-Fetch-Site": "cross-site"}}, 403, "another site"),
        ({"headers": {"Host": "example.org"}}, 400, "does not answer to 'example.org'"),
        ({"data": {"name": "x" * 25}}, 400, "24 characters"),
        ({"data": {"name": "x" * 5000}}, 413, "4,096 bytes"),
        ({"content": iter([b"x" * 3000] * 2)}, 413, "4,096 bytes"),
        ({"data": {"level": "god"}}, 400, "no level 'god'"),
        ({"data": {"rule": ["again", "salvo"]}}, 400, "cannot be played together"),
    ],
)
def test_a_bad_post_is_refused_with_its_cause(served, sent, status, words):
    answer = Visitor(served.address).post("/games", **sent)
    assert answer.status_code == status
    assert words in answer.text
    assert "set-cookie" not in answer.headers


def test_a_post_that_is_too_large_is_refused_before_it_is_sent(served):
    with socket.create_connection(("127.0.0.1", served.port), timeout=30) as line:
        line.sendall(b"POST /games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\n")
        assert line.recv(100).startswith(b"HTTP/1.1 413")


def test_what_is_not_there_gets_a_page_that_says_so(served):
    visitor = Visitor(served.address, headers={"Accept": "text/html"})
    assert "There is no such game" in visitor.get("/g/cut-short").text
    assert visitor.get("/static/../app.py").status_code == 404


def answers(folder, *requests):
    """From a server in this process, whose limits a test may have lowered."""

    async def ask(database):
        site = app.application(lobby.Lobby(database), app.Hosting(False, "", "en"))
        transport = httpx.ASGITransport(site)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return [await request(client) for request in requests]

    with opened(folder) as database:
        return asyncio.run(ask(database.unwrap()))


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [
        ("REQUESTS", (2, 60), "Too many requests"),
        ("NEW_GAMES", (2, 60), "has started 2 games"),
        ("MOST_GAMES", 2, "holds 2 games"),
    ],
)
def test_past_a_limit_the_answer_names_it(tmp_path, monkeypatch, limit, value, words):
    monkeypatch.setattr(app, limit, value)
    monkeypatch.setattr(Thinker, "warm", lambda self, need: None)
    *allowed, refused = answers(tmp_path, *[lambda client: client.post("/games")] * 3)
    assert [each.status_code for each in (*allowed, refused)] == [303, 303, 429]
    assert words in refused.text


def test_what_cannot_be_stored_is_not_done(served, friends):
    ana, luis = friends
    ana.act("ready")
    luis.act("ready")
    with closing(sqlite3.connect(served.folder / FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert ana.act("fire", cell="A1").status_code == 503
    assert attribute("moment", ana.page()) == "0.0"
    assert ana.act("fire", cell="A1").status_code == 204
