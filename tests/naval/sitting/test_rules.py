from functools import reduce
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naval import CELLS, Cell, Game, Outcome, Shot, answer, duel, parse_layout, step
from naval.players.levels import hide
from naval.sitting.chart import Mark
from naval.sitting.match import SIDES, Match, fire, replayed, resign
from naval.sitting.news import latest_news
from naval.sitting.rules import Rule, allowed, rules_named, toggled
from naval.sitting.waters import waters_of
from tests.naval.support import LAYOUT

SPACED = parse_layout("1;1;E;5\n3;1;E;4\n5;1;E;3\n7;1;E;3\n9;1;E;2").unwrap()
BOAT = list(SPACED.ships[-1])
WATER = [Cell(row, column) for row in range(1, 11) for column in range(7, 11)]
MIXES = [
    mix
    for count in (1, 2, 3)
    for mix in combinations(("named", "apart", "again", "salvo"), count)
    if not {"again", "salvo"} <= set(mix)
]


def under(rules, *turns):
    """The match between two SPACED layouts, after whoever is due has fired at each list."""
    start = Match(SPACED, enemy=SPACED, rules=rules_named(rules).unwrap())
    return reduce(lambda match, cells: fire(match, match.turn, cells).unwrap(), turns, start)


@settings(max_examples=8)
@given(st.integers(0, 999), st.permutations(CELLS), st.permutations(CELLS))
def test_with_no_rules_the_fold_is_the_exercises(seed, ours, theirs):
    match = Match(LAYOUT, enemy=hide("easy", seed))
    game = Game(LAYOUT)
    for cell in (cell for pair in zip(ours, theirs, strict=True) for cell in pair):
        ours_now = game.turn == "player"
        target = (match.enemy, game.player_shots) if ours_now else (LAYOUT, game.enemy_shots)
        stepped, fired = step(game, answer(*target, cell)), fire(match, game.turn, [cell])
        if game.winner:
            assert stepped.failure().kind == fired.failure().kind == "game_over"
            break
        game, match = stepped.unwrap(), fired.unwrap()
        assert (match.shots, match.turn, match.winner) == (game.shots, game.turn, game.winner)
    assert match.turns == game.turns
    assert replayed(Match(LAYOUT, enemy=match.enemy), game.shots).unwrap() == match


def test_named_shows_a_ship_when_it_sinks_and_not_before():
    turns = [BOAT[:1], WATER[:1], BOAT[1:]]
    matches = [under("named", *turns[:2]), under("named", *turns), under("none", *turns)]
    shown = [waters_of(match, "player", "player").chart.ships for match in matches]
    assert shown == [(), (tuple(BOAT),), ()]


def told(match, viewer="player"):
    return [str(line) for line in latest_news(match, viewer, "Ana")]


def test_under_again_each_shot_is_announced_for_what_it_did():
    run = [[cell] for cell in (*BOAT, *SPACED.ships[3])]
    assert told(under("again", *run)) == ["You fire at G3: Sunk. You sank a ship!"]
    assert told(under("named,again", *run)) == ["You fire at G3: Sunk. You sank the Cruiser!"]
    missed = under("named,again", *run[:2], WATER[:1])
    assert told(missed) == ["You fire at A7: Miss"]
    assert told(missed, "enemy") == [
        "Ana fires at I1: Hit",
        "Ana fires at I2: Sunk. Your Destroyer is sunk!",
        "Ana fires at A7: Miss",
    ]


def test_under_named_a_salvo_names_every_ship_that_it_sank_alike_to_both_sides():
    match = under("named,salvo", [*BOAT, *SPACED.ships[3]])
    assert told(match) == [
        "You fire a salvo: 5 of 5 on target. You sank the Destroyer! You sank the Cruiser!"
    ]
    assert told(match, "enemy")[0].endswith("Your Destroyer is sunk! Your Cruiser is sunk!")


def test_apart_marks_the_water_round_a_wreck_on_both_seats_maps():
    match = under("apart", BOAT[:1], WATER[:1], BOAT[1:])
    for viewer in SIDES:
        chart = waters_of(match, viewer, "player").chart
        marked = [str(cell) for cell, each in chart.squares.items() if each.mark == Mark.CLEAR]
        assert marked == ["8;1", "8;2", "8;3", "9;3", "10;1", "10;2", "10;3"]


def test_apart_refuses_ships_that_touch_even_at_a_corner():
    corner = parse_layout("1;1;E;5\n2;6;E;4\n5;1;E;3\n7;1;E;3\n9;1;E;2").unwrap()
    assert allowed({Rule.APART}, corner).failure().kind == "touching"
    assert allowed({Rule.APART}, SPACED).unwrap() == SPACED
    assert allowed({Rule.NAMED}, corner).unwrap() == corner


def test_again_keeps_the_turn_after_a_hit_or_a_sinking():
    assert [under("again", *turns).turn for turns in ([BOAT[:1]], [BOAT[:1], BOAT[1:]])] == [
        "player",
        "player",
    ]
    match = under("again", BOAT[:1], WATER[:1])
    assert (match.turn, [len(turn.shots) for turn in match.turns]) == ("enemy", [2])


def test_a_salvo_has_a_shot_for_each_own_ship_afloat_and_is_refused_whole():
    match = under("salvo", [*BOAT, *WATER[:3]])
    assert (match.turn, match.due("enemy"), match.due("player")) == ("enemy", 4, 5)
    refused = [WATER[:5], WATER[:3], [*WATER[:3], WATER[0]], [*WATER[:3], Cell(0, 1)]]
    kinds = [fire(match, "enemy", cells).failure().kind for cells in refused]
    assert kinds == ["salvo_size", "salvo_size", "repeated", "off_board"]


@pytest.mark.parametrize("rules", MIXES, ids=",".join)
def test_a_duel_keeps_its_rules_to_the_end_and_is_the_fold_of_its_shots(rules):
    match = duel("density", "hunt", 2, rules=rules)
    sunk = dict.fromkeys(SIDES, 0)
    for number, (side, shots) in enumerate(match.turns):
        outcomes = [shot.outcome for shot in shots]
        assert side == SIDES[number % 2]
        if "again" in rules:
            assert "A" not in outcomes[:-1]
            assert outcomes[-1] == "A" or number == len(match.turns) - 1
        else:
            assert len(shots) == (5 - sunk[SIDES[1 - number % 2]] if "salvo" in rules else 1)
        sunk[side] += outcomes.count("H")
    assert sunk[match.winner] == 5
    assert allowed(match.rules, match.layout).unwrap() == match.layout
    start = Match(match.layout, enemy=match.enemy, rules=match.rules)
    assert replayed(start, match.shots).unwrap() == match


def test_stored_shots_must_be_true_and_end_with_a_whole_salvo():
    lie, half = Shot(BOAT[0], Outcome.MISS), Shot(WATER[0], Outcome.MISS)
    kinds = [
        replayed(under("none"), (lie,)).failure().kind,
        replayed(under("salvo"), (half,)).failure().kind,
    ]
    assert kinds == ["wrong_answer", "salvo_size"]


def test_who_resigns_loses_and_nobody_fires_after_it():
    match = resign(under("again", WATER[:1]), "enemy")
    assert (match.winner, resign(match, "player").winner) == ("player", "player")
    assert fire(match, "enemy", WATER[:1]).failure().kind == "game_over"


def test_rules_have_names_in_both_languages_and_two_of_them_clash():
    assert rules_named("Nombrados, separados,SALVA") == rules_named(["named", "apart", "salvo"])
    assert toggled({Rule.NAMED, Rule.AGAIN}, Rule.SALVO) == {Rule.NAMED, Rule.SALVO}
    for rules, cause in (["again", "salvo"], "together"), (["salvos"], "not a house rule"):
        with pytest.raises(ValueError, match=cause):
            duel("hunt", "hunt", rules=rules)


def test_the_enemy_may_open_a_match():
    match = Match(hide("easy", 0), enemy=hide("easy", 1), first="enemy")
    assert fire(match, "player", [Cell(1, 1)]).failure().kind == "out_of_turn"
    after = fire(match, "enemy", [Cell(1, 1)]).unwrap()
    assert (after.turn, len(after.enemy_shots), after.player_shots) == ("player", 1, ())
