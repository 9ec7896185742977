import doctest

import pytest

import fleet
from fleet import Fleet

METHODS = [getattr(Fleet, name) for name in vars(Fleet) if not name.startswith("_")]
PUBLIC = [getattr(fleet, name) for name in fleet.__all__]
IN_THE_MANUAL = ("read_", "write_", "plot_")


@pytest.mark.parametrize(
    "function", [*filter(callable, PUBLIC), *METHODS], ids=lambda each: each.__name__
)
def test_a_public_function_has_an_example(function):
    assert ("docs/" if function.__name__.startswith(IN_THE_MANUAL) else ">>> ") in function.__doc__


def test_doctest_finds_the_examples_under_the_decorators():
    modules = (fleet.powers, fleet.strategies)
    found = {test.name for module in modules for test in doctest.DocTestFinder().find(module)}
    assert found >= {"fleet.powers.super_turbo", "fleet.powers.add_attack", "fleet.strategies.weak"}
