import pickle
from functools import partial
from itertools import accumulate, dropwhile, takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleet import MILLENNIUM_FALCON, X_WING, Fleet, add_durability, total_durability
from fleet.analysis.counts import from_tally
from tests.fleet.support import FOUR, NUMBERED

ends = st.none() | st.integers(-9, 25)
small = st.integers(0, 8)


def is_no_multiple(n, ship):
    return ship.durability % (n + 1)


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
            lambda: from_tally(zip(NUMBERED, [3, 0, 1], strict=False)),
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


@settings(max_examples=400)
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
