import subprocess
import sys

WITH_NO_NUMBA = """
import sys
from random import Random

sys.modules["numba"] = None  # importing it now fails, as where it is not installed
from naval import SHOOTERS, admiral_after, duel, posterior
from naval.players.hiders import HIDERS
from naval.solver.availability import NumbaMissing, has_numba

layouts = [hider(Random(1)) for hider in HIDERS.values()]
print(has_numba(), duel("density", "hunt").winner in ("player", "enemy"))
for name, shooter in {**SHOOTERS, "admiral_after": admiral_after(layouts)}.items():
    try:
        shooter((), Random(1))
    except NumbaMissing:
        print(name, end=" ")
try:
    posterior([])
except ImportError as error:
    print(f"\\n{error}")
"""


def test_with_no_numba_the_rest_works_and_what_needs_it_names_what_does_not():
    output = subprocess.check_output([sys.executable, "-c", WITH_NO_NUMBA], text=True)
    works, refused, message = output.splitlines()
    assert works == "False True"
    assert refused.split() == ["greedy", "master", "admiral", "admiral_after"]
    assert "needs numba" in message
    assert "--level medium" in message
