from pathlib import Path

import pytest

from naval.edge.cli import naval
from tests.naval.edge.support import (
    invoke,
)

pytestmark = pytest.mark.usefixtures("folder")


def test_check_draws_a_valid_file_and_mentions_a_title():
    Path("titled.csv").write_text("Mi flota\n" + Path("barcos.csv").read_text())
    done = invoke(naval, "check", "titled.csv")
    assert (done.exit_code, done.stdout.count("#")) == (0, 17)
    assert "line 1: skipped as a title: 'Mi flota'" in done.stderr


def test_check_names_the_file_the_lines_and_the_cell():
    Path("bad.csv").write_text("1;1;E;5\n1;3;S;4\n")
    done = invoke(naval, "check", "bad.csv")
    assert done.exit_code == 1
    assert "bad.csv, line 2: the ship overlaps the one on line 1 at 1;3" in done.stderr
