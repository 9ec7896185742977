import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import starmap
from pathlib import Path

import pytest

from naval.edge.storage.folder import Folder
from naval.edge.storage.record import Played, Record, read_record
from naval.edge.storage.saves import read_save
from naval.edge.storage.settings import Settings, change_settings, read_settings
from naval.sitting.progress import played
from tests.naval.edge.support import SAVE_FORMAT_3, resealed, won
from tests.naval.support import LAYOUT

FORMAT_1 = Path(__file__).with_name("record_format_1.json")
FORMAT_2 = FORMAT_1.with_name("record_format_2.json")
FORMAT_3 = FORMAT_1.with_name("record_format_3.json")
SETTINGS = FORMAT_1.with_name("settings_format_1.json")
HOUSE = {"named", "apart", "salvo"}


@pytest.fixture
def data(tmp_path):
    return Folder(tmp_path)


def test_a_record_of_format_1_opens_whole():
    games = (Played("expert", False, 41, False), Played("easy", True, 38, True))
    assert read_record(FORMAT_1).unwrap() == Record(games, ("0123456789abcdef",), remembers=False)


@pytest.mark.parametrize(
    ("contents", "kind"),
    [
        (FORMAT_1.read_bytes()[:-20], "damaged_record"),
        (FORMAT_1.read_bytes().replace(b"41", b"14"), "damaged_record"),
        (resealed(FORMAT_1.read_text(), games=[3]).encode(), "damaged_record"),
        (resealed(FORMAT_1.read_text(), version=99).encode(), "newer_record"),
        (b"[]", "not_record"),
    ],
    ids=["cut", "edited", "misshapen", "newer", "foreign"],
)
def test_a_record_that_cannot_be_trusted_is_named_and_left_as_it_is(data, contents, kind):
    data.record.write_bytes(contents)
    assert read_record(data.record).failure().kind == kind
    [loss] = data.finish(won(LAYOUT), None)
    assert (loss.what, loss.problem.kind) == ("record", kind)
    assert data.record.read_bytes() == contents


def test_games_that_end_at_once_are_all_counted(data):
    matches = [won(LAYOUT)] * 12
    with ThreadPoolExecutor(4) as pool:
        losses = list(pool.map(partial(data.finish, save=None), matches))
    assert not any(losses)
    assert read_record(data.record).unwrap().games == (played(matches[0]),) * 12


def test_a_record_of_format_2_opens_whole():
    games = (("expert", True, 41, False, set(), False), ("medium", False, 22, True, HOUSE, True))
    assert read_record(FORMAT_2).unwrap().games == tuple(starmap(Played, games))


def test_a_record_of_format_3_opens_whole():
    assert read_record(FORMAT_3).unwrap().games == (
        Played("hard", False, 41, False, accuracy=78, game="a1"),
        Played("", True, 44, False, {"named"}, False, 85, date(2027, 1, 1), False, 46, "b2"),
        Played("", True, 52, False, {"named"}, day=date(2026, 12, 25), practice=True, game="c3"),
    )


def test_a_record_of_format_1_loses_nothing_when_games_are_added(data):
    data.record.write_bytes(FORMAT_1.read_bytes())
    data.finish(won(LAYOUT), None)
    before = read_record(data.record).unwrap()
    data.finish(read_save(SAVE_FORMAT_3).unwrap(), None)
    after = read_record(data.record).unwrap()
    *earlier, last = after.games
    assert after._replace(games=tuple(earlier)) == before
    assert (last.won, last.rules, last.resigned) == (False, HOUSE, True)


def test_the_last_twenty_games_can_be_opened_again_the_latest_first(data):
    match = won(LAYOUT)
    for seed in range(22):
        earlier = set(data.recent())
        assert data.finish(replace(match, seed=seed), None) == []
        [filed] = set(data.recent()) - earlier
        os.utime(filed, (seed, seed))  # some systems keep times to the second
    assert [read_save(path).unwrap().seed for path in data.recent()] == [*range(21, 1, -1)]


def test_a_failure_in_the_data_folder_asks_for_no_other_path(tmp_path):
    losses = Folder(tmp_path / "no" / "folder").finish(won(LAYOUT), None)
    assert {loss.what for loss in losses} == {"recent", "memory", "record"}
    assert not any("choose" in str(loss.problem) for loss in losses)


def test_settings_of_format_1_open_whole_and_one_change_spares_the_rest(data):
    assert read_settings(data.settings).unwrap() == Settings()
    data.settings.write_bytes(SETTINGS.read_bytes())
    assert read_settings(data.settings).unwrap() == ("en", "hard", {"named", "again"}, False)
    change_settings(data.settings, level="easy").unwrap()
    assert read_settings(data.settings).unwrap() == ("en", "easy", {"named", "again"}, False)


def test_damaged_settings_are_left_as_they_are(data):
    data.settings.write_text("{")
    assert change_settings(data.settings, lang="es").failure().kind == "damaged_settings"
    assert data.settings.read_text() == "{"
