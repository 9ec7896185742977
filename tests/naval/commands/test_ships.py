from pathlib import Path

import pytest

from naval import parse_layout
from naval.commands.cli import naval
from tests.naval.edge.support import (
    invoke,
)
from tests.naval.support import SHIPS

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


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("fila;columna;direccion;largo\n" + SHIPS, 1, "a header or a title"),
        ("# Flota del 21/05/2026\n" + SHIPS, 1, "a header or a title"),
        (SHIPS.replace(";", ","), 1, "commas"),
        (SHIPS.replace(";", "\t"), 1, "commas, tabs or spaces"),
        (SHIPS.replace("3;1;E", "3;1;e"), 3, "a direction in lower case"),
        (SHIPS.replace("2;1;E", '2;1;"E"'), 2, "quotes"),
        (SHIPS.replace("4;1;E", "4; 1;E"), 4, "spaces"),
        (SHIPS + "\n", 6, "an empty row"),
        (SHIPS.replace("E;4", "E;4;"), 2, "more than four fields"),
        (SHIPS.replace("E;2", "E;2.0"), 5, "decimals"),
        (SHIPS.replace("5;1", "05;1"), 5, "decimals, signs or leading zeros"),
        (SHIPS.replace("\n", "\r"), 1, "lines that end in CR"),
        ("\ufeff" + SHIPS, 1, "an (invisible) byte order mark"),
    ],
)
def test_strict_names_the_line_and_the_form_that_the_plain_check_forgives(text, line, words):
    Path("f").write_bytes(text.encode())
    assert invoke(naval, "check", "f").exit_code == 0
    done = invoke(naval, "check", "--strict", "f")
    assert (done.exit_code, done.stdout, done.stderr.count("need not accept")) == (1, "", 1)
    assert f"f, line {line}: a C program need not accept {words}" in done.stderr


def test_strict_refuses_utf_16_on_stdin():
    done = invoke(naval, "check", "--strict", "-", stdin=SHIPS.encode("utf-16"))
    assert done.exit_code == 1
    assert "UTF-16" in done.stderr


@pytest.mark.parametrize(
    ("text", "advice"), [(SHIPS, 0), (SHIPS.strip(), 1), (SHIPS.replace("\n", "\r\n"), 1)]
)
def test_strict_only_advises_where_the_text_is_silent(text, advice):
    Path("f").write_bytes(text.encode())
    done = invoke(naval, "check", "--strict", "f")
    assert (done.exit_code, done.stderr.count("advice")) == (0, advice)
    assert "in the assignment's format" in done.stdout


def test_check_speaks_the_systems_language_unless_told_another(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es_AR")
    assert "es una flota válida" in invoke(naval, "check", "barcos.csv").stdout
    assert "is a valid fleet" in invoke(naval, "check", "barcos.csv", "--lang", "en").stdout


def test_random_prints_a_valid_file_that_a_seed_repeats():
    first, again, other = (invoke(naval, "random", "--seed", seed).stdout for seed in (1, 1, 2))
    assert parse_layout(first).unwrap() == parse_layout(again).unwrap()
    assert first != other


@pytest.mark.parametrize("rules", ["apart", "Separados,salva"])
def test_under_apart_check_refuses_ships_that_touch_and_random_draws_none(rules):
    done = invoke(naval, "check", "barcos.csv", "--rules", rules)
    assert (done.exit_code, "touch" in done.stderr) == (1, True)
    for seed in range(5):
        drawn = invoke(naval, "random", "--rules", rules, "--seed", seed).stdout
        assert invoke(naval, "check", "-", "--rules", "apart", stdin=drawn).exit_code == 0


def test_other_rules_change_neither_the_check_nor_the_fleet_of_a_seed():
    assert invoke(naval, "check", "barcos.csv", "--rules", "named,again").exit_code == 0
    plain, ruled = (invoke(naval, "random", "--seed", 1, *more) for more in ([], ["--rules=salvo"]))
    assert plain.stdout == ruled.stdout


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--rules", "torpedo"], "not a house rule"),
        (["--rules=again", "--rules=salvo"], "together"),
    ],
)
def test_rules_that_cannot_be_played_are_wrong_usage(flags, words):
    done = invoke(naval, "random", *flags)
    assert (done.exit_code, words in done.stderr) == (2, True)
