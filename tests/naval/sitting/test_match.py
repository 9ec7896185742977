import pytest

from naval import Cell, duel, parse_layout
from naval.board import CELLS, unfired
from naval.players.levels import LEVELS
from naval.sitting.match import enemy_fires, fire, new_match
from tests.naval.support import LAYOUT, turn


@pytest.mark.parametrize("level", LEVELS)
def test_the_opponent_cannot_see_the_players_ships(level):
    """Against two fleets it fires at the very same cells until it hears different answers."""
    other = parse_layout("10;1;E;5\n9;1;E;4\n10;8;E;3\n1;8;E;3\n2;10;S;2")
    layouts, longest = (LAYOUT, other.unwrap()), 0
    taken = {cell for layout in layouts for ship in layout.ships for cell in ship}
    for seed in range(30):
        matches = [new_match(ours, level, seed) for ours in layouts]
        for number, cell in enumerate(CELLS):
            matches = [turn(match, cell).unwrap() for match in matches]
            one, two = (match.enemy_shots[-1].cell for match in matches)
            assert one == two
            if one in taken:
                longest = max(longest, number)
                break
        if longest >= 3:
            break
    assert longest >= 3


def test_a_turn_is_the_players_shot_and_the_reply_and_changes_nothing_it_was_given():
    start = new_match(LAYOUT, "easy", 1)
    after = turn(start, Cell(5, 5)).unwrap()
    assert [len(match.shots) for match in (start, after)] == [0, 2]
    assert after == turn(start, Cell(5, 5)).unwrap()


@pytest.mark.parametrize(("cell", "kind"), [((5, 5), "repeated"), ((0, 5), "off_board")])
def test_an_illegal_cell_is_a_failure(cell, kind):
    match = turn(new_match(LAYOUT, "easy", 1), Cell(5, 5)).unwrap()
    assert turn(match, cell).failure().kind == kind


def test_the_opponent_does_not_reply_to_the_winning_shot():
    match = new_match(LAYOUT, "easy", 1)
    for cell in (cell for ship in match.enemy.ships for cell in ship):
        match = turn(match, cell).unwrap()
    assert (match.winner, len(match.enemy_shots)) == ("player", 16)
    assert turn(match, unfired(match.player_shots)[0]).failure().kind == "game_over"


def test_a_match_left_between_the_halves_goes_on_as_an_unbroken_one():
    start = new_match(LAYOUT, "medium", 2)
    half = fire(start, "player", [Cell(1, 1)]).unwrap()
    whole = turn(start, Cell(1, 1)).unwrap()
    assert enemy_fires(half) == enemy_fires(whole) == whole
    assert fire(half, "player", [Cell(2, 2)]).failure().kind == "out_of_turn"


def test_a_seed_repeats_a_duel_and_a_game_prints_as_two_maps():
    game = duel("hunt", "parity", 4)
    assert game == duel("hunt", "parity", 4) != duel("hunt", "parity", 5)
    assert repr(game).count("1  2  3  4  5  6  7  8  9 10") == 2


def test_a_duel_refuses_an_unknown_name_and_a_repeating_player():
    with pytest.raises(ValueError, match="density"):
        duel("nobody", "hunt")
    with pytest.raises(ValueError, match="repeated"):
        duel(lambda shots, rng: Cell(1, 1), "hunt")
