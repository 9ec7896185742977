import sys
from pathlib import Path

import pytest

from tests.naval.support import SHIPS


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder but for barcos.csv."""
    monkeypatch.chdir(tmp_path)
    Path("barcos.csv").write_text(SHIPS)


@pytest.fixture
def own_modules(monkeypatch):
    """Forgets the modules that a command in this process loads from the test's folder."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    for name in "bots", "rival":
        sys.modules.pop(name, None)
