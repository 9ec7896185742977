import json
from dataclasses import replace
from pathlib import Path

import pytest

from naval.edge.storage.saves import parse_save, read_save, save_bytes
from tests.naval.edge.support import (
    SAVE_FORMAT_1,
    SAVE_FORMAT_2,
    battle,
)
from tests.naval.support import LAYOUT

SAVE = Path("game.json")
pytestmark = pytest.mark.usefixtures("folder")


def test_a_save_in_format_1_opens_whole_and_resumes_on_the_opponents_turn():
    text = SAVE_FORMAT_1.read_text()
    save = parse_save(text).unwrap()
    assert (save.level, save.seed, save.game.turn) == ("medium", 5, "enemy")
    assert list(map(str, save.game.shots)) == json.loads(text)["shots"]
    assert json.loads(save_bytes(save)) == json.loads(text)
    SAVE.write_text(text)
    assert battle("barcos.csv", "r", "--save", SAVE).exit_code == 0
    assert read_save(SAVE).unwrap().game.shots[:21] == save.game.shots


def test_a_save_with_a_false_answer_is_damaged_even_if_its_checksum_is_right():
    save = parse_save(SAVE_FORMAT_1.read_text()).unwrap()
    swapped = type(save)(save.game, save.game.layout, save.level, save.seed)
    assert parse_save(save_bytes(swapped).decode()).failure().details == {"part": "shots"}


def test_a_save_in_format_2_opens_whole_with_the_layouts_that_were_seen():
    text = SAVE_FORMAT_2.read_text()
    save = parse_save(text).unwrap()
    assert (save.level, save.seed, len(save.game.shots)) == ("expert", 5, 12)
    assert (len(save.seen), save.seen[-1]) == (2, LAYOUT)
    assert save_bytes(save).decode() == text


def test_a_hint_stays_marked_in_either_format():
    for fixture in SAVE_FORMAT_1, SAVE_FORMAT_2:
        hinted = replace(read_save(fixture).unwrap(), hinted=True)
        assert parse_save(save_bytes(hinted).decode()).unwrap() == hinted
