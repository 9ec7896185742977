"""The code that is shown is the code that runs, and there is little else to step through."""

import io
import pdb
import sys
import traceback
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from toolz import compose, curry

import fleet
from fleet import (
    INFINITE_FLEET,
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    add_attack,
    add_durability,
    attack,
    mission,
    super_turbo,
    total_durability,
    turbo,
    weak,
)
from tests.fleet.support import FOUR

PACKAGE = Path(fleet.__file__).parent


def calls_in(job):
    """The code of each of the package's functions that runs, once for each call."""
    calls = []

    def note(frame, event, _):
        if event == "call" and Path(frame.f_code.co_filename).is_relative_to(PACKAGE):
            calls.append(frame.f_code)

    sys.setprofile(note)
    try:
        job()
    finally:
        sys.setprofile(None)
    return calls


def test_every_attack_runs_the_body_of_each_power():
    for _ in range(2):
        names = [code.co_name for code in calls_in(lambda: attack(VADER, TIE_FIGHTER))]
        assert names.count("turbo") == names.count("add_attack") == 4
        assert names.count("add_durability") == 2  # the cost of the Super Turbo, and the hit


def test_pdb_breaks_on_a_power_by_its_name():
    typed = io.StringIO("break turbo\n" + "continue\n" * 4)
    printed = io.StringIO()
    debugger = pdb.Pdb(stdin=typed, stdout=printed, nosigint=True, readrc=False)
    debugger.run("super_turbo(VADER)", dict(vars(fleet)))
    debugger.clear_all_breaks()
    assert printed.getvalue().count("return add_attack(25, ship)") == 3


def test_toolz_composes_and_curries():
    assert super_turbo.func == compose(add_durability(-45), turbo, turbo, turbo)
    assert all(isinstance(each, curry) for each in (add_attack, attack, weak, mission))


def test_a_mission_on_a_cycle_passes_through_at_most_forty_functions():
    calls = calls_in(lambda: mission(VADER, weak, Fleet.cycle([TIE_FIGHTER, X_WING]))[0])
    assert {"afterwards", "weak", "activate", "turbo", "hit"} <= {code.co_name for code in calls}
    assert len(set(calls)) <= 40


@pytest.mark.parametrize("typo", [lambda a, t: t.sheild < 200, lambda ship: ship.sheild < 200])
@pytest.mark.parametrize(
    "ships", [FOUR, Fleet.cycle(FOUR).take(9), INFINITE_FLEET.take(9)], ids=range(3)
)
def test_a_typo_in_a_strategy_shows_only_a_few_frames_of_the_exercise(typo, ships):
    with pytest.raises(AttributeError, match="sheild") as caught:
        total_durability(mission(VADER, typo, ships))
    files = [Path(frame.filename) for frame in traceback.extract_tb(caught.tb)]
    ours = [path for path in files if path.is_relative_to(PACKAGE)]
    assert 0 < len(ours) <= 6
    assert {path.parent for path in ours} == {PACKAGE}


def test_there_is_no_circle_of_imports_not_even_for_types():
    grimp = pytest.importorskip("grimp", reason="it comes with import-linter")
    graph = grimp.build_graph("fleet", exclude_type_checking_imports=False, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # a circle raises CycleError
    assert order.index("fleet.ship") < order.index("fleet.lazy") < order.index("fleet")
