import re
from dataclasses import replace
from datetime import date
from itertools import chain

import pytest
from rich.console import Console

from escuadra_io.words import speaking
from naval import CELLS, Cell
from naval.edge.storage.record import Played
from naval.sitting.chart import hidden_chart
from naval.sitting.rules import rules_named
from naval.tui.maps import Extent, painted, pointing, tiles_of
from naval.tui.scenes import scene
from naval.tui.state import Stored, enter
from tests.naval.support import LAYOUT
from tests.naval.tui.support import ENEMY_CELLS, USUAL, WINNING, shots_at, words


def under(sit, rules):
    return sit(layout=None, rules=rules_named(rules).unwrap()).press("enter")


def every_screen(sit):
    placing = sit(layout=None).state
    learnt = replace(sit(layout=None, level="expert").state, memory=(LAYOUT,) * 100)
    run = sit().press(*shots_at(CELLS[:4]))
    battle = run.state
    offer = replace(placing, unfinished=(Stored("a", battle.match),) * 2)
    yield from (learnt, replace(learnt, seeded=False))
    yield enter(battle, replace(battle.match, level="expert", hinted=True, seen=(LAYOUT,) * 40))
    yield run.press("m", "p").think().state
    yield run.press(*"10;10;10").state
    over = run.press("r", "y").think().state
    yield run.press("1").think().state
    yield run.press("l").state
    yield run.press("enter").think().state
    yield run.press("escape", "s").state
    yield run.press("escape", "r", "7").state  # ships that touch
    yield run.press("down").state  # and overlap
    for terminal in offer, placing, battle, over:
        yield from (replace(terminal, page=page) for page in (None, "help", "record", "progress"))
    yield sit().press(*WINNING).press("n").state
    yield sit().press(*WINNING).think().state
    board = sit(day=date(2020, 2, 2)).press(*shots_at(CELLS[:9]))
    yield board.state
    yield board.press(*shots_at(chain(*board.state.match.enemy.ships))).state
    salvos = under(sit, "named,apart,salvo")
    ships = salvos.state.match.enemy.ships
    but_one_each = [cell for ship in ships for cell in ship[1:]]
    water = [cell for cell in CELLS if not any(cell in ship for ship in ships)]
    yield salvos.press(*shots_at([*but_one_each, *water[:3]])).state
    yield salvos.press(*shots_at([*(ship[0] for ship in ships[:4]), water[3]])).state
    yield salvos.press("r", "y", "left").state


def test_no_line_of_any_screen_is_cut_at_80_by_24_in_either_language(sit):
    for terminal in every_screen(sit):
        for lang in "es", "en":
            with speaking(lang):
                shown = scene(terminal, USUAL)
            one_line = [shown.heading, shown.legend, shown.prompt, shown.keys]
            parts = [*one_line, shown.banner, shown.note]
            across = [line for part in parts if part for line in part.wrap(Console(), 75)]
            assert max(map(len, one_line)) <= 75, one_line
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


def test_the_cursor_shows_where_the_typed_text_points(sit):
    rows = scene(sit().press(*"b7").state, USUAL).panels[0].inside.plain.splitlines()
    assert USUAL.zoom.cell_at(rows[2].index(">"), 2) == Cell(2, 7)


def test_nothing_on_show_depends_on_the_enemys_layout_before_the_end(sit):
    battle = sit().press(*shots_at(ENEMY_CELLS[:3]), "m", "p").think().state
    elsewhere = replace(battle.sitting, match=replace(battle.match, enemy=LAYOUT))
    assert scene(battle, USUAL) == scene(replace(battle, sitting=elsewhere), USUAL)


def test_the_enemys_ships_are_painted_in_the_review_and_no_number_hides_them(sit):
    run = sit().press("enter", "r", "y")
    assert "#" not in scene(run.state, USUAL).panels[0].inside.plain  # a loser may go on
    assert scene(run.press("end").state, USUAL).panels[0].inside.plain.count("#") >= 16
    first_step = scene(run.press("right").think().state, USUAL).panels[0].inside.plain
    assert len(re.findall(r"\d#", first_step)) >= 15


def test_a_length_that_is_not_certain_is_a_question_mark(sit):
    # The 2 and a 3 of LAYOUT lie side by side, so this L of hits may have sunk either.
    run = sit()
    run.state = enter(run.state, replace(run.state.match, enemy=LAYOUT))
    run.press(*shots_at([Cell(3, 2), Cell(4, 2), Cell(5, 1), Cell(5, 2)]))
    assert "Afloat 4 of 5: 5 4 3 ?" in run.words


@pytest.mark.parametrize(
    ("rules", "told", "explained"),
    [("again", "You sank a ship!", True), ("named,again", "You sank the Carrier!", False)],
)
def test_a_sinking_is_told_for_one_shot_and_a_doubt_is_explained(sit, rules, told, explained):
    run = under(sit, rules).press(*shots_at(ENEMY_CELLS[:5]))
    assert (told in run.words, "another ship's" in run.words) == (True, explained)
    assert "You sank" not in run.press(*shots_at(ENEMY_CELLS[5:6])).words


def test_a_salvo_names_each_ship_that_it_sank(sit):
    shown = under(sit, "named,salvo").press(*shots_at(ENEMY_CELLS[-5:])).words
    assert "You sank the Cruiser! You sank the Destroyer!" in shown


def test_the_record_has_games_with_hints_on_a_row_of_their_own_and_the_mean_of_wins_alone(sit):
    games = [("hard", True, 40, False), ("hard", False, 45, False), ("hard", True, 30, True)]
    shown = words(replace(sit().press("t").state, record=tuple(Played(*game) for game in games)))
    assert "hard 1 1 40.0 40 42.5 - hard * 1 0 30.0 30 30.0 - expert 0 0 - - - -" in shown


def test_the_screen_says_that_the_expert_remembers(sit):
    sit().press(*WINNING)
    assert "already knows this fleet" in sit(level="expert", seed=None).words
    run = sit(level="expert", seed=None, layout=None)
    assert "The expert remembers your fleets (1)" in run.words
    assert "fleets remembered: 1" in run.press("enter").words


def test_the_result_comes_with_the_wins_and_losses_at_its_level(sit):
    sit(level="medium").press("r", "y")
    shown = sit().press(*WINNING).words
    assert "You win! You sank the enemy fleet in 17 shots." in shown
    assert "won 1, lost 0" in shown


def test_a_tall_terminal_keeps_the_prompt_near_the_maps():
    assert [Extent(80, height).used_height for height in (20, 24, 30, 90)] == [20, 24, 30, 30]


def test_a_narrow_terminal_has_one_map_at_a_time_and_a_tiny_one_says_so(sit):
    def titles(run):
        return [panel.title for panel in scene(run.state, Extent(40, 20)).panels]

    assert (titles(sit()), titles(sit().press("v"))) == (["Enemy map"], ["Your fleet"])
    assert "Enlarge the terminal" in words(sit().state, Extent(30, 10))


@pytest.mark.parametrize("keys", [[], ["enter"], ["enter", "r", "y"]], ids=len)
def test_spanish_help_keeps_out_of_the_key_column(sit, keys):
    with speaking("es"):
        page = scene(sit(layout=None).press(*keys, "?").state, USUAL).page
    keyed = [line for line in page.split() if line.plain[14:16] == "  "]
    assert len(keyed) >= 8
    assert max(map(len, keyed)) <= 74


def test_a_terminal_with_only_ascii_gets_maps_with_nothing_else(sit):
    won = sit().press(*WINNING).state
    assert not words(won).isascii()
    assert words(won, Extent(80, 24, plain=True)).isascii()
