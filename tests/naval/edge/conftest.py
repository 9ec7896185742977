import os
import sys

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


@pytest.fixture(autouse=True)
def one_thread_for_numpy(monkeypatch):
    """Each new process would otherwise start a pool of threads that spin and are never used."""
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def own_modules(monkeypatch):
    """Forgets the modules that a command in this process loads from the test's folder."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    for name in "bots", "rival":
        sys.modules.pop(name, None)
