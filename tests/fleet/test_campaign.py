from collections import Counter
from itertools import permutations, product
from random import Random

import pytest
from returns.result import Success

from fleet import (
    MILLENNIUM_FALCON,
    SHIPS,
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    InfiniteFleetError,
    Ship,
    campaign,
    dangerous,
    knockout,
    mission,
    no_power,
    random_fleet,
    total_durability,
    weak,
    worthwhile,
)
from fleet.analysis.assignment import best_assignment
from fleet.analysis.campaign import best_campaign


def plain(name, durability=1, shield=0, attack=0):
    return Ship(name, durability, shield, attack, no_power)


def many(ship, count):
    return Fleet.cycle([ship]).take(count)


def least_by_brute_force(rebels, fleets, strategies):
    def left(rebel, fleet):
        if rebel is None:
            return total_durability(fleet)
        return min(total_durability(mission(rebel, each, fleet)) for each in strategies)

    table = [[left(rebel, fleet) for rebel in (*rebels, *[None] * len(fleets))] for fleet in fleets]
    orders = permutations(range(len(table[0])), len(fleets))
    return min(sum(row[n] for row, n in zip(table, order, strict=True)) for order in orders)


@pytest.mark.parametrize("strategies", [[weak], [dangerous(100), knockout], [weak, worthwhile]])
def test_no_way_to_send_the_rebels_leaves_less(strategies):
    rng = Random(3)
    for _ in range(25):
        rebels = rng.choices(SHIPS, k=rng.randint(1, 4))
        fleets = [list(random_fleet(rng.randint(0, 5), rng.randrange(999))) for _ in range(3)]
        result = campaign(
            iter(rebels), dict(zip("ABC", map(iter, fleets), strict=True)), strategies
        )
        assert result.durability == least_by_brute_force(rebels, fleets, strategies)
        everyone = [*(each.rebel for each in result.missions), *result.home]
        assert sorted(everyone, key=str) == sorted(rebels, key=str)
        for each in result.missions:
            after = mission(each.rebel, each.strategy, result.before[each.fleet])
            assert total_durability(after) == each.durability


@pytest.mark.parametrize("huge", [2**53, 10**400], ids=["2**53", "10**400"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_difference_of_one_decides_among_huge_numbers(huge, order):
    rebels = [plain("lesser", attack=4 * huge), plain("greater", attack=4 * huge + 1)]
    fleets = {"frail": [plain("F", 4 * huge)], "sturdy": [plain("S", 5 * huge)]}
    result = campaign(rebels[::order], fleets)
    assert [each.rebel.name for each in result.missions] == ["lesser", "greater"]
    assert result.durability == huge - 1


@pytest.mark.parametrize("strategy", [weak, knockout])
def test_a_rebel_that_would_heal_or_do_nothing_stays_home(strategy):
    result = campaign([TIE_FIGHTER], {"Hoth": [X_WING]}, [strategy])
    assert (result.missions, list(result.home), result.durability) == ((), [TIE_FIGHTER], 300)


def test_a_billion_rebels_are_one_for_each_fleet_however_large():
    fleets = {name: many(TIE_FIGHTER, 10**30) for name in "ABC"}
    result = campaign(many(VADER, 10**9), fleets)
    assert [each.number for each in result.missions] == [1, 2, 3]
    assert result.durability == 3 * 25 * 10**30
    assert len(result.home) == 10**9 - 3


def test_rebels_of_one_name_are_different_rebels():
    rebels = [plain("Red", attack=1), plain("Red", attack=10), plain("Red", attack=5)]
    result = campaign(rebels, {"one": [plain("T", 99)], "two": [plain("T", 99)] * 2})
    assert [(each.number, each.rebel.attack) for each in result.missions] == [(3, 5), (2, 10)]
    assert list(result.home) == rebels[:1]


def test_strategies_go_by_the_names_given_and_may_test_the_target_alone():
    named = {"shy": lambda ship: False, "bold": lambda ship: True}
    (sent,) = campaign([VADER], {"Hoth": [TIE_FIGHTER]}, named).missions
    assert (repr(sent.strategy), sent.durability) == ("bold", 25)


def test_progress_rises_step_by_step_to_its_total():
    seen = []
    fleets = dict.fromkeys("AB", (X_WING,))
    best_campaign([VADER, MILLENNIUM_FALCON], fleets, [weak], lambda *step: seen.append(step))
    assert seen == [(done, 6) for done in range(1, 7)]


@pytest.mark.parametrize(
    ("rebels", "fleets", "error", "words"),
    [
        ([], {"A": SHIPS}, ValueError, "at least one rebel"),
        (SHIPS, {}, ValueError, "at least one fleet"),
        (SHIPS, {"A": SHIPS, "B": Fleet.cycle(SHIPS)}, InfiniteFleetError, "against 'B'"),
        (Fleet.cycle(SHIPS), {"A": SHIPS}, InfiniteFleetError, "rebels"),
        (SHIPS, [SHIPS], TypeError, "go by name"),
        ({"A": SHIPS}, SHIPS, TypeError, "come first"),
        (VADER, {"A": SHIPS}, TypeError, r"write \[ship\]"),
        (Success(SHIPS), {"A": SHIPS}, TypeError, "unwrap"),
        (SHIPS, Success({"A": SHIPS}), TypeError, "unwrap"),
    ],
)
def test_what_cannot_be_planned_says_why(rebels, fleets, error, words):
    with pytest.raises(error, match=words):
        campaign(rebels, fleets)


def worth(gains, chosen):
    return sum(row[rebel] for row, rebel in zip(gains, chosen, strict=True) if rebel is not None)


def allowed(chosen, counts):
    return all(rebel is None or n <= counts[rebel] for rebel, n in Counter(chosen).items())


@pytest.mark.parametrize("base", [0, 2**53, 10**400], ids=["small", "2**53", "10**400"])
def test_no_assignment_is_worth_more(base):
    rng = Random(1)
    for _ in range(120):
        counts = [rng.choice([0, 1, 1, 1, 2, 10**30]) for _ in range(rng.randint(1, 4))]
        gains = [
            [base * rng.randint(0, 1) + rng.randint(-3, 9) for _ in counts]
            for _ in range(rng.randint(1, 4))
        ]
        every = product([None, *range(len(counts))], repeat=len(gains))
        most = max(worth(gains, each) for each in every if allowed(each, counts))
        chosen = best_assignment(gains, counts)
        assert allowed(chosen, counts)
        assert worth(gains, chosen) == most


@pytest.mark.parametrize(("fleets", "rebels"), [(40, 40), (15, 60), (60, 15)])
def test_a_larger_one_is_worth_what_scipy_finds(fleets, rebels):
    optimize = pytest.importorskip("scipy.optimize")
    rng = Random(fleets)
    counts = [rng.choice([1, 1, 3]) for _ in range(rebels)]
    gains = [[f * r + rng.randint(0, 50) for r in range(rebels)] for f in range(fleets)]
    copies = [
        [gain for gain, n in zip(row, counts, strict=True) for _ in range(n)] for row in gains
    ]
    pairs = zip(*optimize.linear_sum_assignment(copies, maximize=True), strict=True)
    chosen = best_assignment(gains, counts)
    assert allowed(chosen, counts)
    assert worth(gains, chosen) == sum(copies[fleet][copy] for fleet, copy in pairs)
