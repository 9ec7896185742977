"""The server, as any HTTP client meets it."""

import re
import socket
import sqlite3
import sys
from contextlib import closing

import pytest
from websockets import InvalidStatus

from tests.naval.web.support import Served, Visitor, attribute


def test_opening_a_link_takes_no_seat_and_a_third_person_is_told_that_it_is_full(served):
    ana, preview, luis, third = (Visitor(served.address) for _ in range(4))
    link = ana.create(name="Ana")
    assert len(link.removeprefix("/g/")) >= 22
    assert "Ana challenges you" in preview.get(link).text
    assert [luis.join(link).status_code for _ in range(2)] == [303, 303]
    assert third.join(link).status_code == 403
    third.get("/")
    assert "This game is full" in preview.get(link).text
    assert third.act("resign", at="0.0").status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        third.scene_with("")
    assert link in luis.get("/").text
    assert link not in third.get("/").text


def test_a_seat_is_a_cookie_that_no_script_reads_and_is_not_given_to_one_who_keeps_none(served):
    ana = Visitor(served.address)
    assert "HttpOnly" in ana.get("/").headers["set-cookie"]
    link = ana.create()
    assert ana.cookies["seat"] not in ana.page()
    assert "cookie" in Visitor(served.address).post(f"{link}/join").text
    assert Visitor(served.address).join(link).status_code == 303


def test_a_private_link_reaches_nobody_but_its_own_seat(served, friends):
    ana, luis = friends
    stranger = Visitor(served.address)
    private = re.search(r'id="private-link" value="([^"]+)"', ana.page())[1]
    ticket = private.rpartition("/")[2]
    seen = [luis.page(), luis.get("/").text, stranger.get(ana.link).text]
    for verbs in ["ready"], ["resign"]:
        seen += [each.scene_with("") for each in friends]
        for visitor in friends:
            visitor.act(*verbs)
    seen += [luis.page(), luis.get(f"{ana.link}/1").text]
    assert [html for html in seen if ticket in html] == []
    codes = [each.get(f"{ana.link}/seat.svg") for each in (ana, luis, stranger)]
    assert [each.status_code for each in codes] == [200, 200, 403]
    assert codes[0].text != codes[1].text

    assert "cut short" in stranger.post(private[:-1]).text
    assert "has the other seat" in luis.post(private).text
    assert "Go on here as Ana" in stranger.get(private).text
    assert stranger.get(f"{ana.link}/1").status_code == 403  # looking took nothing


def test_another_site_cannot_listen_to_a_game(friends):
    ana, _luis = friends
    with pytest.raises(InvalidStatus, match="403"), ana.scenes(origin="http://127.0.0.1:1"):
        pass


def test_each_sees_whether_the_other_is_connected(friends):
    ana, luis = friends
    with ana.scenes() as scenes:
        assert "not connected" in next(scenes)
        with luis.scenes():
            assert "presence on" in next(scenes)
        assert "not connected" in next(scenes)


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


def test_past_a_limit_the_answer_names_it(tmp_path):
    lowered = """
from naval.web import app, gate
gate.REQUESTS = 9, 60
app.NEW_GAMES, app.MOST_GAMES = (2, 60), 1
from naval.commands.serve import serve
import sys
serve(sys.argv[2:])
"""
    with Served(tmp_path, program=[sys.executable, "-c", lowered]) as server:
        ana = Visitor(server.address)
        ana.create()
        refusals = [ana.post("/games") for _ in range(9)]
    assert {each.status_code for each in refusals} == {429}
    assert "holds 1 games" in refusals[0].text
    assert "another --data folder" in refusals[0].text
    assert "has started 2 games" in refusals[1].text
    assert "Too many requests" in refusals[-1].text


def test_what_cannot_be_stored_is_not_done(served, friends):
    ana, luis = friends
    ana.act("ready")
    luis.act("ready")
    with closing(sqlite3.connect(served.folder / "serve.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert ana.act("fire", cell="A1").status_code == 503
    assert attribute("moment", ana.page()) == "0.0"
    assert ana.act("fire", cell="A1").status_code == 204
