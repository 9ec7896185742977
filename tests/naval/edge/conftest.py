import os

import pytest

SKIPPING_THE_SOLVER = """
import sys

if any("arena.keeper" in word for word in sys.orig_argv):
    from naval.edge.arena import keeper

    keeper._load_solver = lambda: None
"""


@pytest.fixture
def quick_keepers(tmp_path_factory, monkeypatch):
    """Keepers skip loading the solver, most of their cost, whichever process starts them."""
    hooks = tmp_path_factory.mktemp("hooks")
    (hooks / "sitecustomize.py").write_text(SKIPPING_THE_SOLVER)
    monkeypatch.setenv("PYTHONPATH", str(hooks), prepend=os.pathsep)
