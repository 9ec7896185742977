from dataclasses import replace
from functools import cache
from string import Formatter

import pytest
from rich.console import Console

from naval.board import CELLS, Cell
from naval.layout import Layout
from naval.play.state import Offer, Played, Unfinished
from naval.tui.drawing import english, spanish
from naval.tui.drawing.charts import chart, marked
from naval.tui.drawing.parts import ZOOMS, Room
from naval.tui.drawing.scenes import scene
from naval.tui.updates.battle import begin, enter
from tests.naval.support import LAYOUT
from tests.naval.tui.support import (
    BATTLE,
    ENEMY_CELLS,
    PLACING,
    WINNING,
    played,
    pressed,
    shots_at,
    thought,
)

USUAL = Room(80, 24)


def words(state, room=USUAL, lang="en"):
    """All the text of a scene, with single spaces and no colour."""
    shown = scene(state, room, lang)
    panels = [part for panel in shown.panels for part in panel[:4]]
    return " ".join(" ".join(map(str, [*shown._replace(panels=""), *panels])).split())


@cache
def every_screen():
    fight = played(BATTLE, *shots_at(CELLS[:12]))
    offer = replace(PLACING, phase=Offer((Unfinished("a", fight.match),) * 2, None))
    over = thought(played(fight, *shots_at(CELLS[12:])[:300]))
    expert = enter(fight, replace(fight.match, level="expert", hinted=True, seen=(LAYOUT,) * 40))
    learnt = replace(PLACING, level="expert", seen=(LAYOUT,) * 100)
    phases = [offer, PLACING, fight, over]
    return [
        *phases,
        expert,
        *(begin(replace(learnt, **each), LAYOUT) for each in ({}, {"seeded": True})),
        pressed(learnt, "enter"),
        pressed(fight, *"10;10;10"),
        thought(pressed(fight, "m", "p")),
        thought(pressed(over, "1")),
        *(pressed(state, key) for state in phases for key in "?t"),
    ]


@pytest.mark.parametrize("lang", ["es", "en"])
def test_no_line_of_any_screen_is_cut_at_80_by_24(lang):
    for state in every_screen():
        shown = scene(state, USUAL, lang)
        across = [shown.heading, shown.note, shown.legend, shown.prompt, shown.keys]
        assert max(map(len, across)) <= 75, words(state, lang=lang)
        assert len(shown.page.wrap(Console(), 74)) <= 21
        for panel in shown.panels:
            assert max(map(len, panel.under.split())) <= 37, panel.under
            assert 13 + len(panel.under.split()) + sum(map(bool, across)) <= 24


def test_both_languages_have_the_same_phrases_with_the_same_blanks():
    def blanks(phrases):
        fields = Formatter().parse
        return {name: {part[1] for part in fields(text)} - {None} for name, text in phrases.items()}

    assert blanks(spanish.PHRASES) == blanks(english.PHRASES)


@pytest.mark.parametrize("zoom", ZOOMS)
def test_the_mouse_finds_a_cell_where_it_is_drawn(zoom):
    for cell in Cell(1, 1), Cell(4, 7), Cell(10, 10):
        rows = chart(marked({cell: "T"}), zoom).plain.splitlines()
        [(x, y)] = [(row.index("T"), y) for y, row in enumerate(rows) if "T" in row]
        assert zoom.cell_at(x, y) == cell


def test_the_enemys_fleet_shows_only_once_the_game_is_over():
    fight = played(BATTLE, *shots_at(ENEMY_CELLS[:3]))
    elsewhere = replace(fight.phase, match=replace(fight.match, enemy=Layout(())))
    assert scene(fight, USUAL, "en") == scene(replace(fight, phase=elsewhere), USUAL, "en")
    water = [cell for cell in CELLS if cell not in ENEMY_CELLS]
    lost = played(BATTLE, *shots_at(water))
    assert lost.match.game.winner == "enemy"
    assert scene(lost, USUAL, "en").panels[0].inside.plain.count("#") == 17


def test_a_length_that_is_not_certain_is_a_question_mark():
    # The 2 and a 3 of LAYOUT lie side by side, so this L of hits may have sunk either.
    state = enter(BATTLE, replace(BATTLE.match, enemy=LAYOUT))
    state = played(state, *shots_at([Cell(3, 2), Cell(4, 2), Cell(5, 1), Cell(5, 2)]))
    assert "Afloat 4 of 5: 5 4 3 ?" in words(state)


def test_an_overlap_and_the_result_are_told_without_colour():
    piled = pressed(PLACING, *["up", "left"] * 9, "2", *["up", "left"] * 9)
    assert "!!!" in scene(piled, USUAL, "en").panels[0].inside.plain
    assert "Ships overlap" in words(piled)
    assert "You win! You sank the enemy fleet in 17 shots." in words(played(BATTLE, *WINNING))


def test_the_record_has_games_with_hints_on_a_row_of_their_own():
    games = [("hard", True, 40, False), ("hard", False, 45, False), ("hard", True, 30, True)]
    state = replace(PLACING, record=tuple(Played(*game) for game in games), page="record")
    assert "hard 1 1 42.5 40 hard * 1 0 30.0 30 expert 0 0 - -" in words(state)


def test_the_screen_says_that_the_expert_remembers():
    state = replace(PLACING, level="expert", seen=(LAYOUT,) * 3)
    assert "The expert remembers your fleets (3)" in words(state)
    assert "The expert remembers your fleets (3)" in words(pressed(state, "enter"))
    assert "fleets remembered: 3" in words(pressed(state, "enter", "enter"))
    assert "already knows this fleet" in words(begin(state, LAYOUT))


def test_the_result_comes_with_the_wins_and_losses_at_its_level():
    games = (Played("easy", True, 17, False), Played("hard", False, 45, False))
    assert "won 1, lost 0" in words(replace(played(BATTLE, *WINNING), record=games))


def test_a_tall_terminal_keeps_the_prompt_near_the_maps():
    assert [Room(80, height).used_height for height in (20, 24, 30, 90)] == [20, 24, 30, 30]


def test_a_narrow_terminal_has_one_map_at_a_time_and_a_tiny_one_says_so():
    def titles(state):
        return [panel.title for panel in scene(state, Room(40, 20), "en").panels]

    assert (titles(BATTLE), titles(pressed(BATTLE, "v"))) == (["Enemy map"], ["Your fleet"])
    assert "Enlarge the terminal" in words(BATTLE, Room(30, 10))
