import itertools
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fleet import (
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    InfiniteFleetError,
    add_durability,
    best_strategy,
    compare,
    dangerous,
    mission,
    total_durability,
    turbo,
    weak,
)
from tests.fleet.support import FOUR

NUMBERED = [TIE_FIGHTER._replace(durability=n) for n in range(7)]
INFINITE = {
    "cycle": lambda: Fleet.cycle(FOUR),
    "iterate": lambda: Fleet.iterate(turbo, X_WING),
    "generate": lambda: Fleet.generate(lambda: itertools.cycle(FOUR), infinite=True),
    "bare cycle": lambda: itertools.cycle(FOUR),
    "bare repeat": lambda: itertools.repeat(VADER),
    "joined": lambda: FOUR + Fleet.cycle(FOUR)[3::2],
}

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


@settings(max_examples=600)
@given(sources, st.lists(operations, max_size=6))
def test_a_fleet_behaves_as_the_list_of_its_ships(source, steps):
    fleet, model = source[0](), source[1]
    for step in steps:
        if isinstance(step, slice):
            fleet, model = fleet[step], model[step]
        elif isinstance(step, int):
            fleet = fleet.filter(lambda ship, n=step: ship.durability % n)
            model = [ship for ship in model if ship.durability % step]
        elif step == "map":
            fleet, model = fleet.map(add_durability(1)), list(map(add_durability(1), model))
        else:
            fleet, model = fleet + step[0](), model + step[1]
    assert repr(fleet).count("TIE Fighter") == min(len(model), 10)
    assert list(fleet) == list(fleet) == model
    assert (len(fleet), bool(fleet)) == (len(model), bool(model))
    assert total_durability(fleet) == sum(ship.durability for ship in model)
    assert [fleet[k] for k in range(-len(model), len(model))] == model * 2
    for outside in len(model), -len(model) - 1:
        with pytest.raises(IndexError):
            fleet[outside]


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


@pytest.mark.parametrize("kind", INFINITE)
def test_no_operation_makes_a_preview_hang(kind):
    fleet = Fleet(INFINITE[kind]())
    nothing = fleet.filter(lambda ship: False)
    for each in (
        nothing,
        nothing.take(5),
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


def test_a_huge_prefix_of_a_cyclic_fleet_is_exact():
    n = 10**18 + 3
    laps = n // 4
    assert total_durability(mission(VADER, weak, Fleet.cycle(FOUR)).take(n)) == 1750 * laps + 750
    scores = compare(VADER, [weak, dangerous(100)], Fleet.cycle(FOUR).take(n)).scores
    assert [score.attacked for score in scores] == [2 * laps + 2, laps + 1]
    small = Fleet.cycle(FOUR).filter(lambda ship: ship.shield < 200)
    assert total_durability(([VADER] + small)[: 10**30 + 1]) == 500 + 250 * 10**30  # noqa: RUF005
    assert VADER not in small


@pytest.mark.parametrize("kind", ["cycle", "iterate", "bare cycle"])
def test_ten_thousand_missions_need_no_deep_stack(kind):
    fleet = Fleet(INFINITE[kind]())
    for turn in range(10_000):
        fleet = mission(VADER, weak, fleet)
        fleet = fleet.filter(bool) if kind != "cycle" else fleet[turn % 2 * 4 :]
    assert fleet[1].durability == 0
    assert "X Wing" in repr(fleet)


@pytest.mark.parametrize("kind", ["cycle", "iterate", "generate"])
def test_streams_keep_no_ships(kind):
    fleet = mission(VADER, weak, INFINITE[kind]()).take(20_000)
    tracemalloc.start()
    assert sum(1 for _ in fleet) == 20_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000  # keeping them would take 2 MB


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


@pytest.mark.parametrize("wrong", [VADER, "ships", [1], 7])
def test_what_is_not_ships_is_refused(wrong):
    with pytest.raises(TypeError, match=r"[Ss]hip"):
        Fleet(wrong)


def test_a_name_stays_text_in_html():
    assert "&lt;script&gt;" in Fleet([VADER._replace(name="<script>")])._repr_html_()
