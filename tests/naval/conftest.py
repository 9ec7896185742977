from pathlib import Path

import pytest

from tests.naval.support import SHIPS


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder but for barcos.csv."""
    monkeypatch.chdir(tmp_path)
    Path("barcos.csv").write_text(SHIPS)
