import json

import pytest

from fleet import VADER, mission, read_fleet, weak
from tests.support import is_png, run


def test_plan_names_the_best_strategy_and_writes_the_fleet_after_it(source, tmp_path):
    source.write_text(source.read_text() + '"=A1;[b]$x^$";5;500;1;turbo+super turbo\n')
    out = tmp_path / "after.csv"
    plot = tmp_path / "plan.png"
    flags = ("--strategy", "knockout & weak", "--strategy", "débiles", "--out", out, "--plot", plot)
    done = run("fleet", "plan", source, "--attacker", "vader", *flags)
    assert done.stdout.endswith("Best strategy: weak\n")
    assert read_fleet(out).unwrap() == mission(VADER, weak, read_fleet(source).unwrap())
    assert "'=A1" in out.read_text()
    assert is_png(plot)


def test_json_has_every_strategy_and_the_attacker_may_come_from_the_file(source):
    source.write_text("X Wing;1;0;900;none\nTarget;1000;0;0;none\n")
    done = run("fleet", "plan", source, "--attacker", "x-wing", "--json")
    plan = json.loads(done.stdout)
    assert (plan["best"], len(plan["strategies"])) == ("weak", 5)
    assert plan["strategies"][0] == {
        "strategy": "weak",
        "attacked": 2,
        "knocked_out": 1,
        "durability": 100,
    }
    assert "not the catalogue's" in done.stderr


@pytest.mark.parametrize(
    ("row", "flags", "words"),
    [
        ("A;1;1;1;trubo", [], "line 4: there is no power called 'trubo'; the nearest is 'turbo'"),
        ("A;1;-1;1;turbo", [], "line 4: shield is -1"),
        ("A;1.000;1;1;turbo", [], "line 4, field durability: '1.000' is ambiguous"),
        ("A;1;1;turbo", [], "line 4: expected 5 fields"),
        ("", ["--attacker", "Milenium Falcon"], "the nearest is 'Millennium Falcon'"),
        ("", ["--strategy", "dangerous"], "the nearest is 'dangerous:100'"),
        ("", ["--strategy", "~(weak|knockout)"], "no brackets"),
        ("", ["--out", "fleet.csv"], "same file"),
        ("", ["--plot", "plan.txt"], "use .png"),
    ],
)
def test_bad_input_gets_its_place_and_a_remedy(source, row, flags, words):
    source.write_text(source.read_text() + row)
    done = run("fleet", "plan", source, "--attacker", "Vader", *flags, cwd=source.parent)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr
