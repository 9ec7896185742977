import json

import pytest

from fleet import TIE_FIGHTER, VADER, X_WING, activate, mission, plot_heat_map, read_fleet, weak
from fleet.edge.reading import parse_fleet, parse_strategy
from tests.escuadra_io.forms import saved_forms
from tests.fleet.support import FOUR
from tests.support import is_png, run

HEADER = ("nombre", "durabilidad", "escudo", "ataque", "poder")
ROWS = [
    ("TIE Fighter", 200, 100, 50, "Turbo"),
    ("X Wing", 300, 150, 100, "reparación de emergencia"),
]
FORMS = saved_forms(HEADER, ROWS)


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "fleet.csv").write_bytes(FORMS["header"])
    return path


@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_gives_the_same_fleet(source, form):
    source.write_bytes(FORMS[form])
    assert list(read_fleet(source).unwrap()) == [TIE_FIGHTER, X_WING]


def test_joined_powers_apply_from_left_to_right():
    fleet = (
        parse_fleet("A,1,1,0,turbo+repair\nB,1,1,0,repair + TURBO + add_shield(-5)").unwrap().fleet
    )
    assert [activate(ship)[1:4] for ship in fleet] == [(51, 1, 0), (51, 0, 25)]


@pytest.mark.parametrize(
    "text", ["dangerous:100", "dangerous(100)", "Peligrosas 100", "dangerous>100"]
)
def test_a_threshold_is_read_as_people_write_it(text):
    assert repr(parse_strategy(text).unwrap()) == "dangerous(100)"


def test_plan_names_the_best_strategy_and_writes_the_fleet_after_it(source, tmp_path):
    source.write_text(source.read_text() + '"=A1;[b]$x^$";5;500;1;turbo+super turbo\n')
    out, plot = tmp_path / "after.csv", tmp_path / "plan.png"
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


def test_the_heat_map_has_each_attackers_change_in_per_cent():
    figure = plot_heat_map([VADER, X_WING], [weak], iter(FOUR))
    assert figure.axes[0].images[0].get_array().tolist() == [[-12.5], [2.5]]
