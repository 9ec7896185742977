import json
from dataclasses import replace
from pathlib import Path

import pytest

from naval.board import CELLS
from naval.edge.storage.files import claim
from naval.edge.storage.saves import parse_save, read_save, save_bytes
from tests.naval.edge.support import (
    EASY,
    GAME,
    REPORT,
    SAVE_FORMAT_1,
    SAVE_FORMAT_2,
    SAVE_FORMAT_3,
    battle,
    resealed,
)
from tests.naval.support import LAYOUT, SHIPS
from tests.naval.terminal.support import terminal
from tests.support import posix_only

SAVE = Path("game.json")
pytestmark = pytest.mark.usefixtures("folder")


def test_a_save_in_format_1_opens_whole_and_resumes_on_the_opponents_turn():
    text = SAVE_FORMAT_1.read_text()
    save = parse_save(text).unwrap()
    assert (save.level, save.seed, save.turn) == ("medium", 5, "enemy")
    assert list(map(str, save.shots)) == json.loads(text)["shots"]
    assert parse_save(save_bytes(save).decode()).unwrap() == save
    SAVE.write_text(text)
    assert battle("barcos.csv", "r", "--save", SAVE).exit_code == 0
    assert read_save(SAVE).unwrap().shots[:21] == save.shots


def test_a_save_with_a_false_answer_is_damaged_even_if_its_checksum_is_right():
    save = parse_save(SAVE_FORMAT_1.read_text()).unwrap()
    swapped = replace(save, enemy=save.layout)
    assert parse_save(save_bytes(swapped).decode()).failure().details == {"part": "shots"}


def test_a_save_in_format_2_opens_whole_with_the_layouts_that_were_seen():
    text = SAVE_FORMAT_2.read_text()
    save = parse_save(text).unwrap()
    assert (save.level, save.seed, len(save.shots)) == ("expert", 5, 12)
    assert (len(save.seen), save.seen[-1]) == (2, LAYOUT)
    assert parse_save(save_bytes(save).decode()).unwrap() == save


def test_a_hint_stays_marked_in_every_format():
    for fixture in SAVE_FORMAT_1, SAVE_FORMAT_2, SAVE_FORMAT_3:
        hinted = replace(read_save(fixture).unwrap(), hinted=True)
        assert parse_save(save_bytes(hinted).decode()).unwrap() == hinted


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_killed_game_resumes_to_the_same_end(level):
    command = (*GAME, "--level", level, "--save")
    battle(*command, "unbroken.json")
    expected = REPORT.read_text()
    REPORT.unlink()
    with terminal(*command, SAVE) as (process, type_in):
        for line in ["", *(f"{cell}\n" for cell in CELLS[:7])]:
            type_in(line)
        assert "otra partida" in battle(*command, SAVE).stderr
        process.kill()
    assert len(read_save(SAVE).unwrap().shots) == 14
    battle(*command, SAVE, stdin="".join(f"{cell}\n" for cell in CELLS[7:]))
    assert (REPORT.read_text(), SAVE.read_text()) == (expected, Path("unbroken.json").read_text())
    assert list(Path().glob(".*")) == []


def test_a_finished_save_is_shown_and_kept():
    battle(*EASY, "--save", SAVE)
    saved, report = SAVE.read_bytes(), REPORT.read_text()
    REPORT.unlink()
    done = battle(*EASY, "--save", SAVE, stdin="")
    assert "ya había terminado" in done.stderr
    assert (SAVE.read_bytes(), REPORT.read_text()) == (saved, report)


@pytest.mark.parametrize(
    ("spoil", "args", "words"),
    [
        (lambda text: text[:100], EASY, "dañada"),
        (lambda text: "", EASY, "dañada"),
        (lambda text: text.replace('"seed": 1', '"seed": 7'), EASY, "dañada"),
        (lambda text: text.replace('"version": 4', '"version": 99'), EASY, "actualiza"),
        (lambda text: "[]", EASY, "no es una partida"),
        (str, ("otros.csv", "r"), "otros barcos"),
        (str, (*GAME, "--level", "hard"), "--level fácil"),
    ],
)
def test_a_save_that_does_not_fit_is_refused_and_left_as_it_is(spoil, args, words):
    Path("otros.csv").write_text(SHIPS.replace("5;1", "9;1"))
    battle(*EASY, "--save", SAVE, stdin="1;1\n")
    SAVE.write_text(before := spoil(SAVE.read_text()))
    done = battle(*args, "--save", SAVE)
    assert (done.exit_code, SAVE.read_text()) == (1, before)
    assert words in done.stderr


def test_a_second_game_on_a_save_is_refused_and_changes_nothing():
    battle(*EASY, "--save", "s", stdin="1;1\n")
    before = Path("s").read_bytes()
    with claim("s").unwrap():
        done = battle(*EASY, "--save", Path("s").absolute())
    assert (done.exit_code, done.stdout, Path("s").read_bytes()) == (1, "", before)
    assert "otra partida está usando" in done.stderr
    assert battle(*EASY, "--save", "s").exit_code == 0


@posix_only
def test_a_link_leads_to_the_same_lock():
    Path("link").symlink_to("s")
    Path("here").symlink_to(".")
    with claim("s").unwrap():
        assert [claim(path).failure().kind for path in ("link", "here/s")] == ["in_use"] * 2


def test_long_names_that_start_alike_have_locks_of_their_own_and_leave_no_file():
    with claim("s" * 90 + "1").unwrap(), claim("s" * 90 + "2").unwrap():
        pass
    assert claim("no/folder").failure().kind == "unwritable"
    assert [path.name for path in Path().iterdir()] == ["barcos.csv"]


def test_a_save_in_format_3_opens_whole_with_its_rules_and_its_resignation():
    text = SAVE_FORMAT_3.read_text()
    save = parse_save(text).unwrap()
    assert save.rules == {"named", "apart", "salvo"}
    assert (save.resigned, save.winner, len(save.turns[0].shots)) == ("player", "enemy", 5)
    assert list(map(str, save.shots)) == json.loads(text)["shots"]
    assert parse_save(save_bytes(save).decode()).unwrap() == save


def test_saves_in_format_4_open_whole_with_a_day_or_with_shots_after_a_loss():
    paths = (SAVE_FORMAT_3.with_name(f"save_format_4_{kind}.json") for kind in ("day", "overtime"))
    texts = [path.read_text() for path in paths]
    board, loss = (parse_save(text).unwrap() for text in texts)
    assert (str(board.day), board.practice, board.turn) == ("2027-01-01", True, "player")
    assert list(map(str, board.shots)) == ["1;1;A", "6;6;T", "6;7;H"]
    assert (loss.winner, list(map(str, loss.overtime))) == (
        "enemy",
        json.loads(texts[1])["overtime"],
    )
    assert parse_save(resealed(texts[0], day="soon")).failure().kind == "damaged_save"
    assert parse_save(resealed(texts[1], overtime=["1;1;H"])).failure().kind == "damaged_save"


@pytest.mark.parametrize(
    ("change", "part"),
    [
        ({"rules": ["again", "salvo"]}, "rules"),
        ({"rules": "salvo"}, "rules"),
        ({"rules": ["named"]}, "shots"),
        ({"resigned": ["player"]}, "resigned"),
        ({"player": SHIPS.split()}, "player"),  # its ships touch
    ],
)
def test_a_save_that_breaks_its_own_rules_is_damaged(change, part):
    problem = parse_save(resealed(SAVE_FORMAT_3.read_text(), **change)).failure()
    assert (problem.kind, problem.details) == ("damaged_save", {"part": part})


@pytest.mark.parametrize(
    "change", [{"resigned": None}, {"rules": [], "shots": []}], ids=["rules", "resigned"]
)
def test_the_line_game_sends_what_the_exercise_lacks_to_the_full_screen(change):
    SAVE.write_text(before := resealed(SAVE_FORMAT_3.read_text(), **change))
    done = battle(*GAME, "--save", SAVE)
    assert (done.exit_code, done.stdout, SAVE.read_text()) == (1, "", before)
    assert "naval play --save game.json" in done.stderr
