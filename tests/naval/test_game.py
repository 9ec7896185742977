from dataclasses import FrozenInstanceError
from itertools import chain, zip_longest
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from toolz import interleave

from naval import Cell, Game, Layout, Outcome, Shot, answer, play, states, step
from naval.board import CELLS, hit_cells, sinkings
from naval.players.hiders import uniform
from naval.report import report_text
from naval.sitting.chart import hidden_chart, open_chart
from naval.views.maps import LETTERS
from tests.naval.support import LAYOUT, SHIP_CELLS, WATER, fired, report_of, shots_of


def script(ours, theirs):
    return interleave([fired(LAYOUT, ours), fired(LAYOUT, theirs)])


@pytest.mark.parametrize(
    ("ours", "theirs", "winner", "numbers"),
    [
        (SHIP_CELLS, WATER, "player", (17, 0, 0, 16, 5, 5)),
        (WATER, SHIP_CELLS, "enemy", (0, 17, 17, 0, 0, 0)),
        (SHIP_CELLS, SHIP_CELLS, "player", (17, 0, 16, 0, 5, 1)),
        (WATER[:4] + SHIP_CELLS, SHIP_CELLS[:10] + WATER, "player", (17, 4, 10, 10, 5, 3)),
        (SHIP_CELLS[:13] + WATER, WATER[:3] + SHIP_CELLS, "enemy", (13, 7, 17, 3, 3, 0)),
        (SHIP_CELLS[:5] + WATER, SHIP_CELLS, "enemy", (5, 12, 17, 0, 1, 0)),
    ],
    ids=["clean win", "clean loss", "by one shot", "mixed win", "mixed loss", "the text's example"],
)
def test_a_scripted_game_gives_its_exact_report(ours, theirs, winner, numbers):
    game = play(Game(LAYOUT), script(ours, theirs)).unwrap()
    assert (game.winner, report_text(game)) == (winner, report_of(*numbers))


def test_the_fold_reads_nothing_after_the_end():
    whole = play(Game(LAYOUT), script(SHIP_CELLS, WATER)).unwrap()
    stream = iter([*whole.shots, "unread"])
    assert play(Game(LAYOUT), stream).unwrap() == whole
    assert list(stream) == ["unread"]
    assert step(whole, Shot(Cell(9, 9), Outcome.MISS)).failure().kind == "game_over"


def test_the_scan_is_lazy():
    stream = iter(shots_of("9;9;A 9;9;A 8;8;A"))
    scan = states(Game(LAYOUT), stream)
    assert [len(next(scan).unwrap().shots) for _ in range(2)] == [0, 1]
    assert len(list(stream)) == 2


@pytest.mark.parametrize(
    ("shots", "kind", "line"),
    [
        ("0;1;A", "off_board", 1),
        ("9;9;A 11;1;A", "off_board", 2),
        ("9;9;A 9;9;A 9;9;A 8;8;A", "repeated", 3),
        ("9;9;A 1;1;A", "wrong_answer", 2),
    ],
)
def test_the_fold_stops_at_an_illegal_shot(shots, kind, line):
    error = play(Game(LAYOUT), shots_of(shots)).failure()
    assert (error.kind, error.line) == (kind, line)


def test_a_game_is_immutable():
    with pytest.raises(FrozenInstanceError):
        Game(LAYOUT).shots = ()


@given(st.integers())
def test_laws_of_the_fold(seed):
    rng = Random(seed)
    ours, theirs = uniform(rng), uniform(rng)
    player = fired(theirs, rng.sample(CELLS, 100))
    enemy = fired(ours, rng.choices(CELLS, k=20) + rng.sample(CELLS, 80))  # it repeats itself
    game = play(Game(ours), chain.from_iterable(zip_longest(player, enemy))).unwrap()
    hits, misses, their_hits, their_misses, sunk, survivors = (
        int(line.split(": ")[1]) for line in report_text(game).splitlines()
    )
    assert hits + misses == their_hits + their_misses + (game.winner == "player")
    assert hits + misses + their_hits + their_misses == len(game.shots)
    for layout, shots in (ours, game.enemy_shots), (theirs, game.player_shots):
        aimed = {cell for cell, _ in shots}
        assert sinkings(shots) == sum(aimed.issuperset(ship) for ship in layout.ships)
        assert sorted(hit_cells(shots)) == sorted(aimed & set(chain(*layout.ships)))
    assert (sunk == 5) != (survivors == 0)
    cut = rng.randrange(len(game.shots))
    resumed = play(Game(ours), game.shots[:cut]).bind(lambda half: play(half, game.shots[cut:]))
    assert resumed.unwrap() == game


def letters(chart):
    return {cell: LETTERS[square.mark] for cell, square in chart.squares.items()}


def test_our_map_shows_damage_and_whole_wrecks():
    marks = letters(open_chart(LAYOUT, fired(LAYOUT, [(5, 1), (5, 2), (1, 1), (9, 9)])))
    assert [marks[cell] for cell in [(5, 1), (5, 2), (1, 1), (1, 2), (9, 9)]] == list("HHT#A")


def test_the_enemy_map_turns_t_into_h_only_where_that_is_certain():
    # The ship that sank at 5;5 holds 5;4; 5;3 may be part of it, or of another lying down.
    doubt = shots_of("5;3;T 5;4;T 5;5;H")
    assert [letters(hidden_chart(doubt))[5, column] for column in (3, 4, 5)] == list("THH")
    settled = doubt + shots_of("4;3;A 6;3;A 5;2;A")
    assert letters(hidden_chart(settled))[5, 3] == "H"


@pytest.mark.parametrize(
    ("answers", "line"), [("H" * 5, 9), ("TH" * 5, 19), ("T" * 17, 33), ("TTTTHTTTHTTHTTHTT", 33)]
)
def test_the_fifth_sinking_must_be_the_seventeenth_hit(answers, line):
    ours = map(Shot, CELLS, map(Outcome, answers))
    error = play(Game(LAYOUT), interleave([ours, fired(LAYOUT, WATER)])).failure()
    assert (error.kind, error.line) == ("miscounted", line)


def test_the_referee_says_miss_hit_and_sunk_and_a_repeat_is_a_miss():
    shots = fired(LAYOUT, [(9, 9), (5, 1), (5, 1), (5, 2), (5, 2)])
    assert "".join(shot.outcome for shot in shots) == "ATAHA"


def test_answer_takes_a_plain_pair():
    assert str(answer(LAYOUT, [], (1, 1))) == "1;1;T"


@pytest.mark.parametrize("cell", [Cell(5, 5), (5, 5), "5;5"])
def test_a_cell_in_place_of_a_shot_is_explained(cell):
    with pytest.raises(TypeError, match=r"not a Shot.*answer\(layout"):
        play(Game(LAYOUT), [cell])


def test_a_layout_in_place_of_a_game_is_explained():
    with pytest.raises(TypeError, match=r"Game\(layout\)"):
        play(LAYOUT, [])


def test_the_report_counts_the_layouts_own_ships():
    boat = Layout(((Cell(1, 1), Cell(1, 2)),))
    assert report_text(Game(boat)) == report_of(0, 0, 0, 0, 0, 1)
    sunk = play(Game(boat), shots_of("9;9;A 1;1;T 9;8;A 1;2;H")).unwrap()
    assert report_text(sunk) == report_of(0, 2, 2, 0, 0, 0)
