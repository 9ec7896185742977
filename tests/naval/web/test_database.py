"""serve.sqlite3: what it keeps, its earlier version, and what is refused."""

import json
import re
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from naval import parse_layout
from naval.sitting.placing import placed
from naval.web.database import opened
from tests.naval.web.support import Served, Visitor, against, battle, status
from tests.support import run

FILE = "serve.sqlite3"
# These are never to be changed. Each has the rooms "friends", "computer" and "waiting".
FORMAT_1 = Path(__file__).with_name("games_format_1.sqlite3")
FORMAT_2 = Path(__file__).with_name("games_format_2.sqlite3")
ROWS = parse_layout("1;1;E;5\n3;1;E;4\n5;1;E;3\n7;1;E;3\n9;1;E;2").unwrap()


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def replacing(old, new):
    return lambda path: path.write_bytes(path.read_bytes().replace(old, new))


def running(statement):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return change


@pytest.mark.parametrize("fixture", [FORMAT_1, FORMAT_2])
def test_every_version_opens_whole_and_then_again(tmp_path, fixture):
    shutil.copy(fixture, tmp_path / FILE)
    for _ in range(2):
        with opened(tmp_path) as database:
            rooms = [database.unwrap().read(link) for link in ("friends", "computer", "waiting")]
        friends, computer, waiting = (room.sitting for room in rooms)
        assert [player.name for player in rooms[0].players.values()] == ["Ana", "Luis"]
        assert len({player.ticket for room in rooms for player in room.players.values()}) == 4
        assert (sorted(friends.match.rules), friends.winners) == (["named", "salvo"], ("player",))
        assert [(side, len(shots)) for side, shots in friends.match.turns] == [("enemy", 5)]
        assert (computer.match.level, computer.match.seed) == ("expert", 1)
        assert computer.seen == computer.match.seen == (ROWS,)
        assert (computer.match.resigned, computer.wins("enemy")) == ("player", 2)
        assert placed(waiting.seats["player"].placing).unwrap() == ROWS


def test_a_game_of_version_1_goes_on_with_the_cookies_that_its_players_have(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / FILE)
    with Served(tmp_path) as server:
        ana, luis = (
            Visitor(server.address, cookies={"seat": name.ljust(43, "_")})
            for name in ("Ana", "Luis")
        )
        ana.link = luis.link = "/g/friends"
        assert "/g/computer" in ana.get("/").text
        reviews = re.findall(r'href="/g/computer/(\d)"', ana.get("/g/computer").text)
        assert reviews == ["2"]  # version 1 had erased the first
        ana.fire(["D3"])
        assert status(luis.page())[-1].startswith("Ana fires a salvo")
        assert "Score: 1 to 0" in ana.page()


def test_a_commit_waits_for_the_disk(tmp_path):
    with opened(tmp_path) as database:
        run = database.unwrap()._connection.execute
        assert run("PRAGMA synchronous").fetchone() == (2,)  # FULL
        assert run("PRAGMA fullfsync").fetchone() == (1,)


def test_a_migration_that_fails_half_way_leaves_version_1(tmp_path):
    shutil.copy(FORMAT_1, tmp_path / FILE)
    running("CREATE TABLE browsers (in_the_way)")(tmp_path / FILE)
    with opened(tmp_path) as database:
        assert database.failure().kind == "unwritable"
    running("DROP TABLE browsers")(tmp_path / FILE)
    with opened(tmp_path) as database:
        assert database.unwrap().read("friends").sitting.winners == ("player",)


def test_a_rematch_keeps_the_match_before_it_with_its_dates(served):
    start = time.time()
    ana = against("easy", served.address)
    for verb in "resign", "rematch", "ready":
        ana.do(verb)
    link = ana.link.removeprefix("/g/")
    first, second = served.query(
        f"SELECT created, changed, match FROM matches WHERE link = '{link}' ORDER BY number"
    )
    assert start < first[0] < first[1] < second[0]
    assert [json.loads(row[2])["resigned"] for row in (first, second)] == ["player", None]


def test_only_a_game_in_which_no_shot_was_fired_expires(served):
    played, luis = battle(served.address)
    played.fire(["A1"])
    for visitor, verb in (played, "resign"), (played, "rematch"), (luis, "rematch"):
        visitor.do(verb)
    unplayed = against("easy", served.address)
    served.kill()
    running(f"UPDATE rooms SET changed = changed - {31 * 24 * 3600}")(served.folder / FILE)
    served.start()
    assert "Score: 0 to 1" in played.page()
    assert "You resigned" in played.get(f"{played.link}/1").text
    assert "There is no such game" in unplayed.page()


@pytest.mark.parametrize("fixture", [FORMAT_1, FORMAT_2])
@pytest.mark.parametrize(
    ("harm", "kind"),
    [
        (lambda path: path.write_text("notes"), "damaged_games"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "damaged_games"),
        (replacing(b"Ana", b"Ann"), "damaged_games"),
        (replacing(b'"seed": 1', b'"seed": 2'), "damaged_games"),
        (running("PRAGMA application_id = 7"), "damaged_games"),
        (running("DROP TABLE rooms"), "damaged_games"),
        (running("PRAGMA user_version = 99"), "newer_games"),
    ],
)
def test_a_database_that_cannot_be_trusted_is_refused_and_left_as_it_is(
    tmp_path, fixture, harm, kind
):
    shutil.copy(fixture, tmp_path / FILE)
    harm(tmp_path / FILE)
    before = contents(tmp_path)
    with opened(tmp_path) as database:
        assert database.failure().kind == kind
    assert contents(tmp_path) == before


def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    done = run("naval", "serve", "--port", 0, "--data", tmp_path / "file")
    assert (done.returncode, "cannot be written" in done.stderr) == (1, True)
