import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleet import MILLENNIUM_FALCON, X_WING, Fleet, add_durability, total_durability
from tests.fleet.support import FOUR, NUMBERED

ends = st.none() | st.integers(-9, 25)


sources = st.sampled_from(
    [
        (lambda: Fleet(NUMBERED), NUMBERED),
        (lambda: Fleet(iter(NUMBERED)), NUMBERED),
        (lambda: Fleet.generate(lambda: iter(NUMBERED)), NUMBERED),
        (lambda: Fleet.cycle(NUMBERED).take(24), (NUMBERED * 4)[:24]),
        (lambda: Fleet.iterate(add_durability(1), NUMBERED[0]).take(7), NUMBERED),
        (Fleet, []),
    ]
)


operations = st.one_of(
    st.builds(slice, ends, ends, st.sampled_from([None, 1, 2, 3, 7, -1, -2])),
    st.integers(1, 3),
    sources,
    st.just("map"),
)


@settings(max_examples=400)
@given(sources, st.lists(operations, max_size=6))
def test_a_fleet_behaves_as_the_list_of_its_ships(source, steps):
    make, model = source
    fleet = make()
    for step in steps:
        if isinstance(step, slice):
            fleet = fleet[step]
            model = model[step]
        elif isinstance(step, int):
            fleet = fleet.filter(lambda ship, n=step: ship.durability % n)
            model = [ship for ship in model if ship.durability % step]
        elif step == "map":
            fleet = fleet.map(add_durability(1))
            model = list(map(add_durability(1), model))
        else:
            make, more = step
            fleet = fleet + make()
            model = model + more
    assert repr(fleet).count("TIE Fighter") == min(len(model), 10)
    assert list(fleet) == list(fleet) == model
    assert (len(fleet), bool(fleet)) == (len(model), bool(model))
    assert total_durability(fleet) == sum(ship.durability for ship in model)
    assert [fleet[k] for k in range(-len(model), len(model))] == model * 2
    for outside in len(model), -len(model) - 1:
        with pytest.raises(IndexError):
            fleet[outside]


def test_no_finite_length_is_large_enough_to_pass_for_infinite():
    laps = 10**2000
    huge = Fleet.cycle(FOUR).take(4 * laps)
    assert (huge.extent, total_durability(huge)) == ("finite", 2000 * laps)
    assert huge[::-1][0] == MILLENNIUM_FALCON
    assert (huge + Fleet.cycle([X_WING]))[4 * laps] == X_WING
