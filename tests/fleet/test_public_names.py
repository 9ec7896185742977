import doctest

import pytest

import fleet
from fleet import Fleet, plot_comparison, plot_heat_map, read_fleet

METHODS = [Fleet.cycle, Fleet.iterate, Fleet.generate, Fleet.take, Fleet.map, Fleet.filter]
PUBLIC = [getattr(fleet, name) for name in fleet.__all__]
IN_THE_MANUAL = (read_fleet, plot_comparison, plot_heat_map)


@pytest.mark.parametrize(
    "function", [*filter(callable, PUBLIC), *METHODS], ids=lambda each: each.__name__
)
def test_a_public_function_has_an_example(function):
    assert ("docs/" if function in IN_THE_MANUAL else ">>> ") in function.__doc__


def test_doctest_finds_the_examples_under_the_decorators():
    modules = (fleet.powers, fleet.strategies)
    found = {test.name for module in modules for test in doctest.DocTestFinder().find(module)}
    assert found >= {"fleet.powers.super_turbo", "fleet.powers.add_attack", "fleet.strategies.weak"}
