import json
from contextlib import chdir
from subprocess import CompletedProcess

import pytest
from click.testing import CliRunner

from fleet import VADER, mission, read_fleet, weak
from fleet.edge import cli
from tests.fleet.support import COUNTS, FLEETS
from tests.support import is_png, run


def fleet(*args, cwd="."):
    """The command in this process, which is far quicker than starting it."""
    with chdir(cwd):
        done = CliRunner().invoke(cli.fleet, list(map(str, args)), catch_exceptions=False)
    return CompletedProcess(args, done.exit_code, done.stdout, done.stderr)


def test_plan_names_the_best_strategy_and_writes_the_fleet_after_it(source, tmp_path):
    source.write_text(source.read_text() + '"=A1;[b]$x^$";5;500;1;turbo+super turbo\n')
    out = tmp_path / "after.csv"
    plot = tmp_path / "plan.png"
    flags = ("--strategy", "knockout & weak", "--strategy", "débiles", "--out", out, "--plot", plot)
    done = fleet("plan", source, "--attacker", "vader", *flags)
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
    done = fleet("plan", source, "--attacker", "Vader", *flags, cwd=source.parent)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr


def test_a_second_attacker_is_refused(source):
    done = fleet("plan", source, "--attacker", "Vader", "--attacker", "Falcon")
    assert (done.returncode, done.stdout) == (2, "")
    assert "give --attacker once" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_out_keeps_the_bom_the_counts_and_the_fleets_that_plan_took_as_one(source, encoding):
    header = "name;durability;shield;attack;power;count;fleet\n"
    rows = "Ñ;{};100;{};turbo;1000000000;Hoth\nB;1e60;900;0;no_power;0;Endor\n"
    source.write_text(header + rows.format(200, 50), encoding)
    out = source.with_name("after.csv")
    done = fleet("plan", source, "--attacker", "Vader", "--out", out)
    assert "2 fleets ('Hoth', 'Endor') are taken as one" in done.stderr
    assert out.read_bytes() == (header + rows.format(25, 75)).encode(encoding)


def test_out_keeps_a_declared_separator(source):
    source.write_text("sep=|\nA, B|200|100|50|turbo\n")
    out = source.with_name("after.csv")
    fleet("plan", source, "--attacker", "Vader", "--out", out)
    assert read_fleet(out).unwrap()[0][:2] == ("A, B", 25)


def test_out_writes_no_number_that_the_reader_would_refuse(source):
    source.write_text("A;1e60;0;0;none\n")
    out = source.with_name("after.csv")
    done = fleet("plan", source, "--attacker", "Vader", "--out", out)
    assert (done.returncode, out.exists()) == (1, False)
    assert "not written: a number of 'A' is over a file's limit" in done.stderr


def test_campaign_prints_what_is_left_and_who_goes_where(source, tmp_path):
    source.write_text(FLEETS)
    (tmp_path / "rebels").write_text(COUNTS)
    flags = ("--strategy", "dangerous:0", "--json", "--plot", "plan.png")
    result = json.loads(fleet("campaign", "rebels", source, *flags, cwd=tmp_path).stdout)
    # The destroyer takes all 460 from Hoth. It alone can harm Endor, by 90, but a bomber in its
    # place at Hoth would take only 350.
    assert [(each["fleet"], each["rebel"]) for each in result["missions"]] == [
        ("Hoth", "Star Destroyer")
    ]
    assert result["home"] == {"TIE Fighter": 12, "TIE Bomber": 3}
    assert (result["before"], result["durability"]) == (2460, 2460 - 460)
    assert is_png(tmp_path / "plan.png")


@pytest.mark.parametrize(
    ("rebels", "fleets", "words"),
    [
        (
            "name,durability,shield,attack,power,count\nA,1,1,1,none,0",
            FLEETS,
            "rebels: there are no",
        ),
        (COUNTS, COUNTS.replace(";3;", ";-3;"), "fleets, line 3: the count is -3"),
    ],
    ids=["no rebels", "bad count"],
)
def test_campaign_names_the_file_at_fault(tmp_path, rebels, fleets, words):
    (tmp_path / "rebels").write_text(rebels)
    (tmp_path / "fleets").write_text(fleets)
    done = fleet("campaign", "rebels", "fleets", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr


def test_a_threshold_is_read_as_people_write_it(source):
    texts = ["dangerous:100", "dangerous(100)", "Peligrosas 100", "dangerous>100"]
    flags = [f"--strategy={text}" for text in texts]
    plan = json.loads(fleet("plan", source, "--attacker", "Vader", "--json", *flags).stdout)
    assert [each["strategy"] for each in plan["strategies"]] == ["dangerous(100)"] * 4


@pytest.mark.parametrize(
    ("name", "known"), [(" ★", True), ("???", False), ("☆", False), ("", False)]
)
def test_a_name_of_signs_is_matched_only_by_itself(source, name, known):
    source.write_text("★;300;150;100;repair", encoding="utf-8")
    done = fleet("plan", source, "--attacker", name)
    assert done.stdout.startswith("★ against") == known
    assert ("there is no ship called" in done.stderr) != known


def test_tables_pictures_and_errors_are_in_spanish_and_json_is_not(source, tmp_path):
    plan = ("plan", source, "--attacker", "Vader")
    picture = tmp_path / "plan.svg"
    assert fleet(*plan, "--lang", "es", "--plot", picture).stdout.endswith(
        "Mejor estrategia: weak\n"
    )
    assert "Naves atacadas" in picture.read_text(encoding="utf-8")
    assert "2 rebeldes contra 1 flota" in fleet("campaign", source, source, "--lang=es").stdout
    assert "no hay ninguna estrategia" in fleet(*plan, "--lang=es", "--strategy=wek").stderr
    assert fleet(*plan, "--lang=es", "--json").stdout == fleet(*plan, "--json").stdout
