import re
from dataclasses import replace
from functools import cache

import pytest
from rich.console import Console

from escuadra_io.words import speaking
from naval.board import CELLS, Cell
from naval.sitting.chart import hidden_chart
from naval.sitting.state import Offer, Played, Stored
from naval.sitting.update import Do, Pick, enter, new_game
from naval.tui.maps import Extent, painted, pointing, tiles_of
from naval.tui.scenes import scene
from tests.naval.sitting.support import (
    BATTLE,
    ENEMY_CELLS,
    PLACING,
    WON,
    after,
    played,
    thought,
    under,
)
from tests.naval.support import LAYOUT
from tests.naval.tui.support import pressed

USUAL = Extent(80, 24)


def words(state, *keys, room=USUAL):
    """All the text of a scene, with single spaces and no colour."""
    shown = scene(pressed(state, *keys), room)
    panels = [part for panel in shown.panels for part in panel[:4]]
    return " ".join(" ".join(map(str, [*shown._replace(panels=""), *panels])).split())


@cache
def every_screen():
    battle = played(BATTLE, CELLS[:12])
    offer = replace(PLACING, phase=Offer((Stored("a", battle.match),) * 2, None))
    over = thought(played(battle, CELLS[12:]))
    expert = enter(battle, replace(battle.match, level="expert", hinted=True, seen=(LAYOUT,) * 40))
    salvos = played(under("named,apart,salvo"), CELLS[9::10] + CELLS[90:])
    learnt = replace(PLACING, level="expert", seen=(LAYOUT,) * 100)
    phases = [offer, PLACING, battle, over]
    states = [
        *phases,
        expert,
        salvos,
        thought(after(salvos, Do.RESIGN, Do.YES, Do.PREVIOUS)),
        replace(PLACING, rules=salvos.rules),
        *(new_game(replace(learnt, **each), LAYOUT) for each in ({}, {"seeded": True})),
        after(learnt, Do.START),
        thought(after(battle, Do.HEAT, Do.HINT)),
        thought(after(over, Pick(0))),
    ]
    pages = [pressed(state, key) for state in phases for key in "?t"]
    return [*map(pressed, states), pressed(battle, *"10;10;10"), *pages]


@pytest.mark.parametrize("lang", ["es", "en"])
def test_no_line_of_any_screen_is_cut_at_80_by_24(lang):
    for terminal in every_screen():
        with speaking(lang):
            shown = scene(terminal, USUAL)
        parts = [shown.heading, shown.banner, shown.note, shown.legend, shown.prompt, shown.keys]
        across = [line for part in parts if part for line in part.wrap(Console(), 75)]
        assert max(len(shown.heading), len(shown.legend), len(shown.prompt), len(shown.keys)) <= 75
        assert len(shown.page.wrap(Console(), 74)) <= 21
        for panel in shown.panels:
            assert panel.prose or max(map(len, panel.under.split())) <= 37, panel.under
            assert 13 + len(panel.under.wrap(Console(), 37)) + len(across) <= 24


@pytest.mark.parametrize("room", [USUAL, Extent(120, 36), Extent(160, 48)])
def test_the_mouse_finds_a_cell_where_it_is_drawn(room):
    for cell in Cell(1, 1), Cell(4, 7), Cell(10, 10):
        rows = painted(pointing(tiles_of(hidden_chart(())), cell), room).plain.splitlines()
        [(x, y)] = [(row.index(">") + 1, y) for y, row in enumerate(rows) if ">" in row]
        assert room.zoom.cell_at(x, y) == cell


def test_the_cursor_shows_where_the_typed_text_points():
    rows = scene(pressed(BATTLE, *"b7"), USUAL).panels[0].inside.plain.splitlines()
    assert USUAL.zoom.cell_at(rows[2].index(">"), 2) == Cell(2, 7)


def test_the_enemys_ships_are_painted_once_the_game_is_over():
    lost = played(BATTLE, [cell for cell in CELLS if cell not in ENEMY_CELLS])
    assert scene(pressed(lost), USUAL).panels[0].inside.plain.count("#") == 17


def test_the_numbers_of_a_review_do_not_hide_the_ships_even_without_colour():
    first_step = scene(pressed(thought(after(WON, Do.NEXT))), USUAL).panels[0].inside.plain
    assert len(re.findall(r"\d#", first_step)) >= 15  # less the one shot, and the best cell


def test_a_length_that_is_not_certain_is_a_question_mark():
    # The 2 and a 3 of LAYOUT lie side by side, so this L of hits may have sunk either.
    state = enter(BATTLE, replace(BATTLE.match, enemy=LAYOUT))
    state = played(state, [Cell(3, 2), Cell(4, 2), Cell(5, 1), Cell(5, 2)])
    assert "Afloat 4 of 5: 5 4 3 ?" in words(state)


def test_an_overlap_and_the_result_are_told_without_colour():
    piled = pressed(PLACING, *["up", "left"] * 9, "2", *["up", "left"] * 9)
    assert "!!!" in scene(piled, USUAL).panels[0].inside.plain
    assert "Ships overlap" in words(piled.state)
    assert "You win! You sank the enemy fleet in 17 shots." in words(WON)


def test_the_record_has_games_with_hints_on_a_row_of_their_own_and_the_mean_of_wins_alone():
    games = [("hard", True, 40, False), ("hard", False, 45, False), ("hard", True, 30, True)]
    state = replace(PLACING, record=tuple(Played(*game) for game in games))
    assert "hard 1 1 40.0 40 hard * 1 0 30.0 30 expert 0 0 - -" in words(state, "t")


def test_the_screen_says_that_the_expert_remembers():
    state = replace(PLACING, level="expert", seen=(LAYOUT,) * 3)
    assert "The expert remembers your fleets (3)" in words(state)
    assert "The expert remembers your fleets (3)" in words(state, "enter")
    assert "fleets remembered: 3" in words(state, "enter", "enter")
    assert "already knows this fleet" in words(new_game(state, LAYOUT))


def test_the_result_comes_with_the_wins_and_losses_at_its_level():
    games = (Played("easy", True, 17, False), Played("hard", False, 45, False))
    assert "won 1, lost 0" in words(replace(WON, record=games))


def test_a_tall_terminal_keeps_the_prompt_near_the_maps():
    assert [Extent(80, height).used_height for height in (20, 24, 30, 90)] == [20, 24, 30, 30]


def test_a_narrow_terminal_has_one_map_at_a_time_and_a_tiny_one_says_so():
    def titles(*keys):
        return [panel.title for panel in scene(pressed(BATTLE, *keys), Extent(40, 20)).panels]

    assert (titles(), titles("v")) == (["Enemy map"], ["Your fleet"])
    assert "Enlarge the terminal" in words(BATTLE, room=Extent(30, 10))


@pytest.mark.parametrize("state", [PLACING, BATTLE, WON], ids=["placing", "battle", "debrief"])
def test_spanish_help_keeps_out_of_the_key_column(state):
    with speaking("es"):
        page = scene(pressed(state, "?"), USUAL).page
    keyed = [line for line in page.split() if line.plain[14:16] == "  "]
    assert len(keyed) >= 8
    assert max(map(len, keyed)) <= 74


def test_a_terminal_with_only_ascii_gets_maps_with_nothing_else():
    assert not words(WON).isascii()
    assert words(WON, room=Extent(80, 24, plain=True)).isascii()
