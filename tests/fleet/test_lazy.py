import pickle
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, chain, count, cycle, dropwhile, islice, takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleet import (
    INFINITE_FLEET,
    MILLENNIUM_FALCON,
    SHIPS,
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    InfiniteFleetError,
    Ship,
    add_durability,
    attack,
    best_strategy,
    changed,
    compare,
    dangerous,
    from_records,
    mission,
    to_records,
    total_durability,
    turbo,
    weak,
)
from tests.fleet.support import FOUR, INFINITE, NUMBERED
from tests.support import posix_only


@pytest.mark.parametrize("kind", INFINITE)
@pytest.mark.parametrize(
    "ask",
    [
        total_durability,
        lambda ships: len(Fleet(ships)),
        lambda ships: list(mission(VADER, weak, ships)),
        lambda ships: best_strategy(VADER, [weak], ships),
        lambda ships: Fleet(ships)[-1],
        lambda ships: total_durability(Fleet(ships).filter(lambda ship: True)),
    ],
)
def test_what_needs_every_ship_of_an_infinite_fleet_raises_at_once(kind, ask):
    with pytest.raises(InfiniteFleetError, match=r"never end.*take"):
        ask(INFINITE[kind]())


@pytest.mark.parametrize("kind", INFINITE)
def test_a_mission_on_an_infinite_fleet_is_infinite_and_can_be_looked_at(kind):
    after = mission(VADER, weak, INFINITE[kind]())
    assert (after.extent, after.take(3).extent, len(after.take(3))) == ("infinite", "finite", 3)
    assert repr(after).startswith("Infinite fleet")
    assert after._repr_html_().count("<tr>") == 11


def test_nothing_is_read_until_it_is_needed():
    source = iter(NUMBERED)
    after = mission(VADER, weak, source).filter(bool)[1:]
    assert (after.extent, source.__length_hint__()) == ("unknown", 7)
    after[0]
    assert source.__length_hint__() == 5


def test_a_huge_prefix_of_a_cyclic_fleet_is_exact():
    n = 10**18 + 3
    laps = n // 4
    assert total_durability(mission(VADER, weak, Fleet.cycle(FOUR)).take(n)) == 1750 * laps + 750
    scores = compare(VADER, [weak, dangerous(100)], Fleet.cycle(FOUR).take(n)).scores
    assert [score.attacked for score in scores] == [2 * laps + 2, laps + 1]
    small = Fleet.cycle(FOUR).filter(lambda ship: ship.shield < 200)
    assert total_durability(([VADER] + small)[: 10**30 + 1]) == 500 + 250 * 10**30  # noqa: RUF005
    assert VADER not in small


@pytest.mark.parametrize(
    "ask",
    [
        total_durability,
        lambda values: list(mission(VADER, lambda ship: False, values)),
        lambda values: compare(VADER, [weak], values),
        lambda values: best_strategy(VADER, [weak], values),
    ],
)
def test_values_that_are_not_ships_are_refused_where_ships_are_due(ask):
    with pytest.raises(TypeError, match="each member of a fleet must be a Ship, not 150"):
        ask(Fleet(FOUR).map(lambda ship: ship.shield).drop(1))


@pytest.mark.parametrize("kind", ["cycle", "iterate", "joined"])
def test_a_mission_pickles_even_after_it_was_read(kind):
    after = mission(VADER, weak | dangerous(100), INFINITE[kind]())
    first = list(after.take(9))
    assert pickle.loads(pickle.dumps(after)).take(9) == first


ends = st.none() | st.integers(-9, 25)
small = st.integers(0, 8)


def is_no_multiple(n, ship):
    return ship.durability % (n + 1) != 0


def is_below(n, ship):
    return ship.durability < n


def mixed(one, other):
    return one._replace(durability=(2 * one.durability + other.durability) % 9)


sources = st.sampled_from(
    [
        (lambda: Fleet(NUMBERED), NUMBERED),
        (lambda: Fleet(iter(NUMBERED)), NUMBERED),
        (lambda: Fleet.generate(partial(iter, NUMBERED)), NUMBERED),
        (lambda: Fleet.cycle(NUMBERED).take(24), (NUMBERED * 4)[:24]),
        (lambda: Fleet.cycle(NUMBERED[:2]).take(19), (NUMBERED[:2] * 10)[:19]),
        (lambda: Fleet.repeat(NUMBERED[3]).take(9), [NUMBERED[3]] * 9),
        (
            lambda: from_records(
                row | {"count": n} for row, n in zip(to_records(NUMBERED), [3, 0, 1], strict=False)
            ),
            [*NUMBERED[:1] * 3, NUMBERED[2]],
        ),
        (lambda: Fleet.iterate(add_durability(1), NUMBERED[0]).take(7), NUMBERED),
        (Fleet, []),
    ]
)


def both(fleet, model, operation, n, key, source):
    """One operation, on the fleet and on the list."""
    other = source[0]()
    more = source[1]
    below = partial(is_below, n)
    test = partial(is_no_multiple, n)
    match operation:
        case "slice":
            return fleet[key], model[key]
        case "take":
            return fleet.take(n), model[:n]
        case "drop":
            return fleet.drop(n), model[n:]
        case "map":
            return fleet.map(add_durability(1)), list(map(add_durability(1), model))
        case "filter":
            return fleet.filter(test), list(filter(test, model))
        case "take_while":
            return fleet.take_while(below), list(takewhile(below, model))
        case "drop_while":
            return fleet.drop_while(below), list(dropwhile(below, model))
        case "zip_with":
            return fleet.zip_with(mixed, other), list(map(mixed, model, more))
        case "scan":
            return fleet.scan(mixed, NUMBERED[1]), list(
                accumulate(model, mixed, initial=NUMBERED[1])
            )
        case "append":
            return fleet + other, model + more
        case "prepend":
            return other + fleet, more + model


NAMES = "slice take drop map filter take_while drop_while zip_with scan append prepend"
slices = st.builds(slice, ends, ends, st.sampled_from([None, 1, 2, 3, 7, -1, -2]))
operations = st.lists(st.tuples(st.sampled_from(NAMES.split()), small, slices, sources), max_size=7)


def built(source, steps):
    make, model = source
    fleet = make()
    for step in steps:
        fleet, model = both(fleet, model, *step)
    return fleet, model


@settings(max_examples=200)
@given(sources, operations)
def test_a_fleet_behaves_as_the_list_of_its_ships(source, steps):
    fleet, model = built(source, steps)
    assert list(pickle.loads(pickle.dumps(fleet))) == model
    assert repr(fleet).count("TIE Fighter") == min(len(model), 10)
    assert list(fleet) == list(fleet) == model
    assert (len(fleet), bool(fleet)) == (len(model), bool(model))
    assert fleet == model
    assert fleet != [*model[:-1], X_WING]
    assert total_durability(fleet) == sum(ship.durability for ship in model)
    assert [fleet[k] for k in range(-len(model), len(model))] == model * 2
    for outside in len(model), -len(model) - 1:
        with pytest.raises(IndexError):
            fleet[outside]


@pytest.mark.parametrize("source", [Fleet, iter, lambda ships: Fleet.cycle(ships).take(8)])
def test_a_fleet_may_hold_any_values_even_false_ones(source):
    false = [None, 0, "", ()]
    values = Fleet(source(NUMBERED[:4])).map(lambda ship: false[ship.durability]).take(4)
    assert values == false
    assert (values[0], None in values, bool(values[:1])) == (None, True, True)
    assert values[:1] != values[:0]
    assert values.filter(lambda value: value != 0) == [None, "", ()]
    assert values.drop_while(lambda value: value is None) == false[1:]
    assert values.take_while(lambda value: not value) == false
    assert values.zip_with(lambda one, other: other, false[::-1]) == false[::-1]
    assert values.scan(lambda so_far, value: value, None) == [None, *false]
    assert values[::-1] + [7] == [*false[::-1], 7]  # noqa: RUF005
    assert repr(values) == repr(false)


def test_no_finite_length_is_large_enough_to_pass_for_infinite():
    laps = 10**2000
    huge = Fleet.cycle(FOUR).take(4 * laps)
    assert (huge.extent, total_durability(huge)) == ("finite", 2000 * laps)
    assert huge[::-1][0] == MILLENNIUM_FALCON
    assert (huge + Fleet.cycle([X_WING]))[4 * laps] == X_WING


def test_one_lap_decides_take_while_and_drop_while_on_a_cycle():
    ships = Fleet([X_WING, *FOUR]) + Fleet.cycle(FOUR)
    assert ships.take_while(bool).extent == "infinite"
    assert ships.take_while(lambda ship: ship != VADER) == [X_WING, *FOUR[:2]]
    assert ships.drop_while(lambda ship: ship != VADER) == Fleet.cycle(FOUR).drop(2)
    for nothing in ships.drop_while(bool), ships.filter(lambda ship: False):
        assert nothing == []
        with pytest.raises(IndexError):
            nothing[0]


def test_a_search_in_each_round_does_not_redo_all_the_earlier_rounds():
    calls = []

    def noted(ship):
        calls.append(ship)
        return ship

    ships = Fleet.repeat(VADER)
    for _ in range(500):
        ships = ships.map(noted).take_while(bool)
    assert ships[10**18] == VADER
    assert len(calls) < 500 * 30  # redoing them would take 500 * 250


def test_a_huge_prefix_is_passed_over_at_once():
    ships = Fleet.repeat(X_WING).take(10**18) + FOUR
    assert len(ships.take_while(lambda ship: ship == X_WING)) == 10**18
    assert ships.drop_while(lambda ship: ship == X_WING) == FOUR


@pytest.mark.parametrize("kind", INFINITE)
def test_a_scan_or_a_drop_of_an_infinite_fleet_is_infinite(kind):
    ships = Fleet(INFINITE[kind]())
    totals = ships.scan(lambda total, ship: total + ship.durability, 0)
    assert (totals.extent, ships.drop(10**18).extent) == ("infinite", "infinite")
    assert totals[5] == total_durability(ships.take(5))


def test_nothing_is_read_past_what_is_asked_for():
    source = iter(FOUR)
    ships = Fleet(source).drop_while(lambda ship: False).take_while(bool)
    pairs = ships.zip_with(lambda *pair: pair, range(2)).scan(lambda _, pair: pair, None)
    assert (pairs[0], source.__length_hint__()) == (None, 4)
    assert (len(pairs), source.__length_hint__()) == (3, 1)  # zip looks at its left first


HUGE = 10**18
few = st.lists(st.sampled_from(NUMBERED[:2]), max_size=3)
lassos = st.tuples(few, few.filter(bool))


def lasso(start, lap):
    """A fleet that ends in a cycle, and enough of its ships to tell it from any other here."""
    return start + Fleet.cycle(lap), [*start, *islice(cycle(lap), 40)][:40]


@given(lassos, lassos)
def test_cycles_compare_and_zip_as_their_long_prefixes_do(first, second):
    one, ones = lasso(*first)
    other, others = lasso(*second)
    assert (one == other) == (one.take(HUGE) == other.take(HUGE)) == (ones == others)
    pairs = one.zip_with(lambda *pair: pair, other)
    expected = list(zip(ones, others, strict=True))
    assert (pairs.extent, list(pairs.take(40))) == ("infinite", expected)


def test_huge_prefixes_of_cycles_compare_at_once():
    ships = Fleet.cycle(FOUR)
    assert ships.take(HUGE) == ships[4:].take(HUGE)
    assert ships.take(HUGE) != ships[1:].take(HUGE)
    assert ships.take(HUGE) != ships.take(HUGE + 1)
    assert ships.take(HUGE) + [VADER] != ships.take(HUGE) + [X_WING]  # noqa: RUF005


def test_a_zip_takes_any_iterable_and_knows_its_extent():
    growing = Fleet.iterate(turbo, VADER)
    others = [count(), range(HUGE), "ab", iter([1]), growing.filter(bool)]
    extents = [growing.zip_with(max, other).extent for other in others]
    assert extents == ["infinite", "finite", "finite", "unknown", "unknown"]


def test_a_finite_fleet_equals_its_list_or_tuple_and_nothing_else():
    assert list(SHIPS) == Fleet(SHIPS) == SHIPS
    assert Fleet.cycle(SHIPS) != SHIPS
    assert Fleet([VADER]) != VADER


def test_endless_reads_are_never_started_by_a_comparison():
    growing = Fleet.iterate(turbo, VADER)
    assert growing.filter(lambda ship: False) != FOUR
    assert growing.drop_while(lambda ship: True) != FOUR
    assert Fleet(growing) == growing
    with pytest.raises(InfiniteFleetError):
        assert growing == Fleet.cycle(FOUR)


def test_a_fleet_does_not_follow_the_list_it_came_from():
    ships = list(FOUR)
    fleet = Fleet(ships)
    ships.clear()
    assert list(fleet) == FOUR


def test_a_broken_or_reused_iterator_never_passes_for_a_shorter_fleet():
    fleet = Fleet(FOUR[k] for k in (0, 9))
    for error in IndexError, RuntimeError:
        with pytest.raises(error):
            total_durability(fleet)
    once = iter(FOUR)
    reused = Fleet.generate(lambda: once)
    assert total_durability(reused) == 2000
    with pytest.raises(ValueError, match="used iterator"):
        total_durability(reused)


def test_threads_reading_one_generator_each_get_every_ship():
    def slowly():
        for ship in NUMBERED:
            time.sleep(0.002)  # the other threads get their turn inside the generator
            yield ship

    fleet = Fleet(slowly())
    with ThreadPoolExecutor(4) as pool:
        reads = list(pool.map(lambda _: [*iter(fleet)], range(4)))
    assert reads == [NUMBERED] * 4


def test_a_fleet_pickles_when_its_iterator_does_or_has_ended():
    half_read = Fleet(map(attack(VADER), FOUR))
    assert half_read[1] == attack(VADER, FOUR[1])
    assert pickle.loads(pickle.dumps(half_read)) == [attack(VADER, ship) for ship in FOUR]
    ended = Fleet(ship for ship in FOUR)
    assert len(ended) == 4
    assert pickle.loads(pickle.dumps(ended)) == FOUR


@pytest.mark.parametrize("kind", INFINITE)
def test_no_operation_makes_a_preview_hang(kind):
    fleet = Fleet(INFINITE[kind]())
    nothing = fleet.filter(lambda ship: False)
    for each in (
        nothing,
        nothing.take(5),
        fleet.drop_while(bool),
        nothing.take_while(bool),
        nothing.scan(max, 0),
        fleet.zip_with(max, nothing),
        nothing.zip_with(max, fleet),
        nothing.take(5) + FOUR,
        fleet.take(10**18).filter(callable),
    ):
        assert repr(each).count("X Wing") <= 1
        assert "<table>" in each._repr_html_()
    assert "fleet" in repr(fleet[10**30 :])


def test_a_preview_that_gives_up_says_so_and_shows_nothing_from_further_on():
    text = repr(Fleet.iterate(turbo, VADER).filter(lambda ship: False).take(1) + FOUR)
    assert "stopped" in text
    assert "X Wing" not in text


def test_show_gives_as_many_as_are_asked_for():
    ships = Fleet.cycle([VADER])
    assert [repr(ships.show(n)).count("Vader") for n in (0, 3, 25)] == [0, 3, 25]
    assert ships.show(25)._repr_html_().count("Vader") == 25
    assert repr(ships.map(lambda ship: "<b>").show(2)) == "['<b>', '<b>', ...]"
    assert "&lt;b&gt;" in ships.map(lambda ship: "<b>")._repr_html_()


@pytest.mark.parametrize("ships", [[X_WING], INFINITE_FLEET], ids=["at hand", "lazy"])
def test_ten_thousand_missions_can_be_chained(ships):
    for _ in range(10_000):
        ships = mission(TIE_FIGHTER._replace(attack=500), weak, ships)
    assert ships[0].durability == 0
    assert total_durability(ships.take(1)) == 0


def test_a_far_deeper_chain_raises_and_the_deepest_can_be_read(monkeypatch):
    monkeypatch.setattr("fleet.lazy.MOST_CALLS", 50)
    ships = INFINITE_FLEET
    for _ in range(25):
        ships = ships.filter(bool).map(turbo)
    assert next(iter(ships)).attack == 50 + 25 * 25
    for deeper in ships.drop, lambda _: Fleet(FOUR).zip_with(max, ships):
        with pytest.raises(RecursionError, match="at most 50 operations"):
            deeper(1)


@pytest.mark.parametrize("kind", ["cycle", "iterate", "generate"])
def test_streams_keep_no_ships(kind):
    fleet = mission(VADER, weak, INFINITE[kind]()).take(4_000)
    tracemalloc.start()
    assert sum(1 for _ in fleet) == 4_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000  # keeping them would take 400 kB


# Each read meets the handler of Ctrl-C after a twentieth of a second of processor time.
ENDLESS_READS = """
import signal
from operator import attrgetter
from fleet import *

signal.signal(signal.SIGVTALRM, signal.default_int_handler)
cyclic = Fleet.cycle(SHIPS)
never = Fleet.iterate(turbo, VADER).drop_while(bool)
for read in [
    "max(cyclic)",
    "x, *xs = cyclic",
    "sum(map(attrgetter('durability'), cyclic))",
    "max(Fleet.repeat(VADER).take(10**18))",
    "sum(cyclic.zip_with(lambda ship, n: 0, cyclic))",
    "cyclic.scan(max, VADER)[10**30]",
    "Fleet.generate(lambda: cyclic)[10**30]",
    "never[0]",
]:
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        exec(compile(read, "typed", "exec"))
    except KeyboardInterrupt:
        print("stopped")
"""


@posix_only
def test_ctrl_c_stops_every_endless_read():
    printed = subprocess.check_output([sys.executable, "-c", ENDLESS_READS], text=True, timeout=60)
    assert printed.split() == ["stopped"] * 8


def stops(*ships):
    return next(iter(()))


@pytest.mark.parametrize("source", [Fleet, iter, lambda ships: Fleet.cycle(ships).take(99)])
@pytest.mark.parametrize(
    "ask",
    [
        lambda ships: mission(VADER, stops, ships),
        lambda ships: mission(VADER, weak, ships + [X_WING._replace(power=stops)]),  # noqa: RUF005
        lambda ships: best_strategy(VADER, [stops], ships),
        lambda ships: compare(VADER, [stops], ships),
        lambda ships: Fleet.iterate(stops, VADER).take(2),
        lambda ships: ships.map(stops),
        lambda ships: ships.filter(stops),
        lambda ships: ships.take_while(stops),
        lambda ships: ships.drop_while(stops),
        lambda ships: ships.zip_with(stops, ships),
        lambda ships: ships.scan(stops, VADER),
    ],
)
def test_a_stop_iteration_from_a_users_function_is_not_the_end_of_the_fleet(source, ask):
    with pytest.raises((RuntimeError, StopIteration)):
        total_durability(ask(Fleet(source(FOUR))))


BOMB = Ship("b", 1, 1, 1, lambda ship: 1 / 0)


def spy_into(seen):
    def spy(ship, *others):
        seen.append(ship)
        return ship

    return spy


@pytest.mark.parametrize("kind", ["iterate", "generate", "bare cycle"])
def test_building_a_lazy_fleet_touches_none_of_its_ships(kind):
    seen = []
    spy = spy_into(seen)
    ships = mission(VADER, spy, Fleet(INFINITE[kind]()).map(spy)).filter(spy).drop_while(spy)
    ships.take_while(spy).take(3).zip_with(spy, ships).scan(spy, VADER) + ships[2::3]
    assert seen == []


def test_a_mission_on_a_cycle_attacks_only_the_ship_that_is_asked_for():
    assert mission(VADER, weak, Fleet.cycle([X_WING, BOMB]))[10**18].durability == 225


def test_a_filter_tests_only_the_ships_before_the_last_one_read():
    seen = []
    odd = Fleet(iter(NUMBERED)).filter(lambda ship: spy_into(seen)(ship).durability % 2 == 1)
    assert odd[1] == NUMBERED[3]
    assert seen == NUMBERED[:4]


def test_a_dropped_ship_is_never_mapped():
    seen = []
    assert INFINITE_FLEET.map(spy_into(seen)).drop(3).drop(2)[0].attack == 175
    assert len(seen) == 1


def lazily(values, operation, n, other):
    """The operations of `both` that suit an endless iterator, on the fleet and on the iterator."""
    fleet, model = values
    test, below = partial(is_no_multiple, n), partial(is_below, n)
    match operation:
        case "take":
            return fleet.take(n * 400), islice(model, n * 400)
        case "drop":
            return fleet.drop(n * 400), islice(model, n * 400, None)
        case "map":
            return fleet.map(add_durability(n)), map(add_durability(n), model)
        case "filter":
            return fleet.filter(test), filter(test, model)
        case "take_while":
            return fleet.take_while(below), takewhile(below, model)
        case "drop_while":
            return fleet.drop_while(below), dropwhile(below, model)
        case "zip_with":
            return fleet.zip_with(mixed, Fleet.cycle(other)), map(mixed, model, cycle(other))
        case "prepend":
            return other + fleet, chain(other, model)


laps = st.lists(st.sampled_from(NUMBERED), min_size=1, max_size=4)
on_cycles = st.sampled_from(
    ["take", "drop", "map", "filter", "take_while", "drop_while", "zip_with", "prepend"]
)


@settings(max_examples=40)
@given(laps, st.lists(st.tuples(on_cycles, small, laps), max_size=4))
def test_the_shortcuts_on_cycles_give_what_itertools_gives(lap, steps):
    values = Fleet.cycle(lap).take(3_000), islice(cycle(lap), 3_000)
    for step in steps:
        values = lazily(values, *step)
    fleet, model = values[0], list(values[1])
    assert [ship for ship in fleet] == model  # noqa: C416  (with no len first)
    by_laps = pickle.loads(pickle.dumps(fleet))
    assert (list(by_laps), len(by_laps)) == (model, len(model))
    assert total_durability(by_laps) == sum(ship.durability for ship in model)


def test_a_loop_over_a_cycle_that_nothing_passes_ends():
    assert [*iter(Fleet.cycle(FOUR).filter(callable) + [VADER])] == [VADER]  # noqa: RUF005


def test_a_cycle_that_turns_out_empty_keeps_what_follows_it():
    assert Fleet.cycle(Fleet(FOUR).filter(callable)) + FOUR == FOUR


def test_a_cycle_of_a_generator_prints_even_if_its_lap_never_ends():
    assert repr(Fleet.cycle(VADER for _ in count())).count("Vader") == 10
    assert repr(Fleet.cycle(VADER for _ in range(99))).startswith("Infinite fleet")


def test_a_fleet_of_anything_maps_to_ships_and_folds():
    clones = Fleet.of(count()).map(lambda n: changed(TIE_FIGHTER, durability=n))
    assert (clones.extent, total_durability(clones.take(3))) == ("infinite", 603)
    assert Fleet.of("abc").fold(lambda so_far, letter: letter + so_far, "") == "cba"
    with pytest.raises(InfiniteFleetError, match="fold needs every ship"):
        clones.fold(max, VADER)


@pytest.mark.parametrize("source", [list, iter, Fleet])
def test_iterating_a_mission_gives_the_fleet_after_each_round(source):
    totals = Fleet.iterate(mission(VADER, weak), source(FOUR)).map(total_durability)
    assert totals.take(3) == totals.take(3) == [2000, 1750, 1650]
