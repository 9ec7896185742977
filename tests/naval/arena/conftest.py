from pathlib import Path

import pytest

from tests.naval.arena.support import BOTS


@pytest.fixture
def bots(folder):
    """A working folder with bots.py."""
    Path("bots.py").write_text(BOTS)
