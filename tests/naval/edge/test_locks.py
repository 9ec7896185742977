from pathlib import Path

import pytest

from naval.edge.storage.files import claim
from tests.naval.edge.support import EASY, battle
from tests.support import posix_only

pytestmark = pytest.mark.usefixtures("folder")


def test_a_second_game_on_a_save_is_refused_and_changes_nothing():
    battle(*EASY, "--save", "s", stdin="1;1\n")
    before = Path("s").read_bytes()
    with claim("s").unwrap():
        done = battle(*EASY, "--save", Path("s").absolute())
    assert (done.exit_code, done.stdout, Path("s").read_bytes()) == (1, "", before)
    assert "otra partida está usando" in done.stderr
    assert battle(*EASY, "--save", "s").exit_code == 0


@posix_only
def test_a_link_leads_to_the_same_lock():
    Path("link").symlink_to("s")
    Path("here").symlink_to(".")
    with claim("s").unwrap():
        assert [claim(path).failure().kind for path in ("link", "here/s")] == ["in_use"] * 2


def test_long_names_that_start_alike_have_locks_of_their_own_and_leave_no_file():
    with claim("s" * 90 + "1").unwrap(), claim("s" * 90 + "2").unwrap():
        pass
    assert claim("no/folder").failure().kind == "unwritable"
    assert [path.name for path in Path().iterdir()] == ["barcos.csv"]
