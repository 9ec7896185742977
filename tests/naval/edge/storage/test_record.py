from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from naval.edge.storage.folder import Folder
from naval.edge.storage.record import Record, read_record
from naval.play.state import Played
from tests.naval.edge.support import resealed, won
from tests.naval.support import LAYOUT

FORMAT_1 = Path(__file__).with_name("record_format_1.json")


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
    assert read_record(data.record).unwrap().games == (Played("easy", True, 17, False),) * 12
