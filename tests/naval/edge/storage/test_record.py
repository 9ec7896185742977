from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from naval.edge.storage.files import Format
from naval.edge.storage.record import Record, change_record, counted, read_record
from naval.play.state import Played
from tests.naval.tui.support import WINNING

FORMAT_1 = Path(__file__).with_name("record_format_1.json")
SEALED = Format("record", 2, "", "").sealed


def test_a_record_of_format_1_opens_whole():
    games = (Played("expert", False, 41, False), Played("easy", True, 38, True))
    assert read_record(FORMAT_1).unwrap() == Record(games, ("0123456789abcdef",), remembers=False)


@pytest.mark.parametrize(
    ("contents", "kind"),
    [
        (FORMAT_1.read_bytes()[:-20], "damaged_record"),
        (FORMAT_1.read_bytes().replace(b"41", b"14"), "damaged_record"),
        (SEALED(1, {"games": [3], "closing": [], "remembers": True}), "damaged_record"),
        (SEALED(2, {}), "newer_record"),
        (b"[]", "not_record"),
    ],
    ids=["cut", "edited", "misshapen", "newer", "foreign"],
)
def test_a_record_that_cannot_be_trusted_is_named_and_left_as_it_is(sit, data, contents, kind):
    data.record.write_bytes(contents)
    sitting = sit()
    assert sitting.state.note.problem.kind == kind
    note = sitting.press(*WINNING).leave().note
    assert (note.phrase, note.problem.kind) == ("not_counted", kind)
    assert data.record.read_bytes() == contents


def test_writers_at_once_lose_no_game(data):
    def count(shots):
        game = Played("easy", True, shots, False)
        change_record(data.record, partial(counted, str(shots), game)).unwrap()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, range(20)))
    assert sorted(game.shots for game in read_record(data.record).unwrap().games) == [*range(20)]
