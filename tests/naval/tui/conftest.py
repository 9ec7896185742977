from functools import partial

import pytest

from naval.edge.storage.folder import Folder
from naval.sitting.rules import NO_RULES
from tests.naval.support import LAYOUT
from tests.naval.tui.support import Run


@pytest.fixture
def data(tmp_path, folder):
    """An empty data folder, inside a working folder that has barcos.csv."""
    made = Folder(tmp_path / "data")
    made.games.mkdir(parents=True)
    return made


@pytest.fixture
def sit(data):
    """Starts `naval play barcos.csv --level easy --seed 1 --rules none`, or with other options."""
    return partial(
        Run, data, ships="barcos.csv", layout=LAYOUT, level="easy", seed=1, rules=NO_RULES
    )
