import pytest

from naval.edge.arena import bots


@pytest.fixture
def quick_keepers(monkeypatch):
    """The keepers that this process starts do not load the solver, most of a keeper's cost."""
    skipping = "from naval.edge.arena import keeper; keeper._load_solver = lambda: None; main()"
    monkeypatch.setattr(bots, "_START", bots._START.replace("main()", skipping))
