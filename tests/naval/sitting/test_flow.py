from dataclasses import replace
from functools import reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from naval import CELLS, Cell, parse_layout
from naval.edge.storage.saves import match_from, stored_match
from naval.sitting.flow import (
    Arrange,
    Fire,
    Heat,
    Hint,
    Ready,
    Rematch,
    Resign,
    Sitting,
    Step,
    seated,
    sitting_of,
    update,
)
from naval.sitting.jobs import odds_wanted, reply_wanted, with_answer
from naval.sitting.match import SIDES, Match
from naval.sitting.placing import drag, grab, pick, placing_of, rotate, tap
from naval.sitting.rules import rules_named
from naval.sitting.waters import reviewed, vessels_of, waters_of
from naval.solver.advice import review
from tests.naval.sitting.test_rules import MIXES
from tests.naval.support import LAYOUT


def after(sitting, *actions, side="player", seed=1):
    return reduce(lambda now, action: update(now, side, action, seed).unwrap(), actions, sitting)


def battle(rules="none", level="easy", seed=1):
    sitting = seated(seated(Sitting(level=level, rules=rules_named(rules).unwrap()), seed), -seed)
    for side in sitting.seats:
        sitting = after(sitting, Ready(), side=side, seed=seed)
    return sitting


def replied(sitting):
    while job := reply_wanted(sitting):
        sitting = with_answer(sitting, job, job.work())
    return sitting


def thought(sitting):
    sitting = replied(sitting)
    while jobs := odds_wanted(sitting):
        sitting = with_answer(sitting, jobs[0], jobs[0].work())
    return sitting


def shot(cell):
    return Fire((cell,))


@pytest.mark.parametrize("level", ["easy", ""], ids=["computer", "friend"])
@pytest.mark.parametrize("rules", [("none",), *MIXES], ids=",".join)
@settings(max_examples=2)
@given(st.integers(1, 999))
def test_a_game_that_is_not_over_has_a_move_that_the_screen_allows(rules, level, seed):
    """People fire at the water first, so that the cells run out while ships are afloat."""
    sitting = battle(rules, level, seed)
    rng = Random(seed)
    while not (match := sitting.match).winner:
        side = match.turn
        squares = waters_of(match, side, side).chart.squares.values()
        on_offer = [square.cell for square in squares if square.mark == "sea"]
        assert 0 < match.due(side) <= len(on_offer)
        ships = (match.enemy if side == "player" else match.layout).ships
        rng.shuffle(on_offer)
        on_offer.sort(key=lambda cell: any(cell in ship for ship in ships))
        sitting = replied(after(sitting, Fire(tuple(on_offer[: match.due(side)])), side=side))
    assert match_from(stored_match(match)).unwrap() == match


def test_a_salvo_shrinks_to_the_cells_that_are_left_open():
    spaced = parse_layout("1;1;E;5\n3;1;E;4\n5;1;E;3\n7;1;E;3\n9;1;E;2").unwrap()
    rules = rules_named("apart,salvo").unwrap()
    sitting = sitting_of(Match(spaced, enemy=spaced, rules=rules))
    ships = [cell for ship in spaced.ships for cell in ship]
    last = [ship[-1] for ship in spaced.ships[:4]]
    # The boat sinks first, so that its marked water leaves the last salvo short.
    boat = list(spaced.ships[4])
    theirs = iter([cell for cell in CELLS if cell not in ships] + [c for c in ships if c[1] > 1])
    while len(ours := sitting.match.open_cells("player")) >= 5:
        ours.sort(key=lambda cell: (cell not in boat, cell in last, cell in ships))
        sitting = after(sitting, Fire(tuple(ours[:5])))
        due = sitting.match.due("enemy")
        sitting = after(sitting, Fire(tuple(next(theirs) for _ in range(due))), side="enemy")
    match = sitting.match
    assert (match.afloat("player"), match.due("player")) == (5, len(ours))
    won = after(sitting, Fire(tuple(ours))).match
    assert won.winner == "player"
    assert match_from(stored_match(won)).unwrap() == won


ARRANGING = st.tuples(st.sampled_from([grab, drag, tap]), st.sampled_from(CELLS))


@given(st.lists(ARRANGING, max_size=25))
def test_ships_stay_on_the_board_and_play_starts_exactly_when_they_cover_17_cells(moves):
    placing = reduce(lambda now, move: move[0](now, move[1]), moves, rotate(placing_of(LAYOUT)))
    covered = {cell for entry in placing.ships for cell in entry.ship}
    sitting = after(seated(Sitting(level="easy"), 1), Arrange(placing))
    assert covered <= set(CELLS)
    assert bool(update(sitting, "player", Ready(), 1).value_or(None)) == (len(covered) == 17)


@pytest.mark.parametrize("chosen", range(5))
def test_where_ships_overlap_the_one_that_is_painted_on_top_is_taken(chosen):
    piled = pick(drag(pick(placing_of(LAYOUT), 4), Cell(4, 1)), chosen)
    vessels = vessels_of(piled)
    top = max((3, 4), key=lambda number: vessels[number].layer)
    assert grab(piled, Cell(4, 1)).chosen == top


@pytest.mark.parametrize("asking", [Hint(), Heat()])
def test_a_game_is_marked_once_odds_are_shown_and_stays_so(asking):
    asked = after(battle(), asking)
    assert not asked.match.hinted
    assert thought(after(thought(asked), Heat(), shot(Cell(1, 1)))).match.hinted


def test_a_hint_that_comes_after_the_shot_is_not_wanted_and_marks_nothing():
    asked = after(battle(), Hint())
    [job] = odds_wanted(asked)
    fired = after(asked, shot(Cell(1, 1)))
    assert odds_wanted(fired) == []
    assert with_answer(fired, job, job.work()) == fired


def test_a_mark_made_while_the_computer_thinks_outlasts_its_shot():
    sitting = after(battle(), shot(Cell(1, 1)), Hint())
    reply, [odds] = reply_wanted(sitting), odds_wanted(sitting)
    both = with_answer(with_answer(sitting, odds, odds.work()), reply, reply.work())
    assert both.match == replace(reply.work(), hinted=True)


def test_a_reply_or_a_review_that_comes_too_late_changes_nothing():
    fired = after(battle(), shot(Cell(1, 1)))
    resigned = after(fired, Resign())
    reply, late = reply_wanted(fired), odds_wanted(resigned)[0]
    assert with_answer(resigned, reply, reply.work()) == resigned
    again = after(resigned, Rematch())
    assert with_answer(again, late, late.work()) == again


def test_friends_get_no_hints_and_a_rematch_once_both_want_it():
    sitting = battle(level="")
    assert update(sitting, "player", Hint(), 1).failure().kind == "no_hints"
    asked = after(sitting, Resign(), Rematch())
    again = after(asked, Rematch(), side="enemy")
    assert (asked.phase, again.phase, again.wins("enemy")) == ("review", "placing", 1)


@pytest.mark.parametrize("side", SIDES)
def test_each_seat_sees_its_own_ships_and_the_others_once_the_game_is_over(side):
    def ships_seen(sitting):
        return {each: len(waters_of(sitting.match, side, each).chart.ships) for each in SIDES}

    sitting = battle(level="")
    assert ships_seen(sitting) == {"player": 5, "enemy": 5} | {side: 0}
    assert ships_seen(after(sitting, Resign())) == {"player": 5, "enemy": 5}


def test_a_step_of_the_review_is_judged_by_what_was_known_and_has_its_odds_on_one_scale():
    sitting = thought(after(battle(), shot(Cell(1, 1))))
    over = after(sitting, shot(Cell(5, 5)), Resign())
    ours, theirs = reviewed(thought(after(over, Step(2))), "player")
    assert ours.moves == review(over.match.player_shots)[1:]
    assert (theirs.moves, theirs.review.moves) == ((), review(over.match.enemy_shots))
    both = reviewed(thought(after(over, Step(1))), "player")
    squares = [square for each in both for square in each.waters.chart.squares.values()]
    top = max(square.chance or 0 for square in squares)
    assert all(square.heat == square.chance / top for square in squares if square.chance)
