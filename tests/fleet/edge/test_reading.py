import re

import pytest

from fleet import TIE_FIGHTER, X_WING, Fleet, activate, read_fleet, read_fleets, total_durability
from fleet.edge.reading import parse_fleet, parse_strategy
from fleet.edge.vocabulary import find_attacker
from tests.fleet.edge.support import COUNTS, FLEETS, FORMS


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


def test_a_plus_may_be_the_sign_of_an_amount():
    (ship,) = parse_fleet("A,1,1,0,escudo +100 + turbo+add_attack(+1)").unwrap().fleet
    assert activate(ship)[1:4] == (1, 101, 26)


def test_a_row_stands_for_as_many_ships_as_its_count(source):
    source.write_text(COUNTS)
    fleet = read_fleet(source).unwrap()
    assert (len(fleet), total_durability(fleet), fleet[12].name) == (16, 5180, "TIE Bomber")
    source.write_text(COUNTS.replace(";12;", ";1e30;").replace(";3;", ";0;"))
    assert total_durability(read_fleet(source).unwrap()) == 200 * 10**30 + 2000


@pytest.mark.parametrize(
    ("count", "words"),
    [("-1", "negative"), ("", "missing"), ("1,5", "whole"), ("x", "number"), ("1.000", "ambig")],
)
def test_a_bad_count_fails_in_words_with_its_line(source, count, words):
    source.write_text(COUNTS.replace(";3;", f";{count};"))
    for read in (read_fleet, read_fleets):
        assert re.search(f"line 3.*{words}", str(read(source)))


def test_a_column_sorts_the_rows_into_fleets_whatever_the_letter_case(source):
    source.write_text(FLEETS + "HOTH;Probe;40;10;10;none\n")
    fleets = read_fleets(source).unwrap()
    totals = [(name, total_durability(ships)) for name, ships in fleets.items()]
    assert totals == [("Hoth", 500), ("Endor", 2000)]
    with pytest.warns(UserWarning, match="2 fleets .* taken as one; read_fleets"):
        assert len(read_fleet(source).unwrap()) == 4


def test_names_that_read_alike_are_one_fleet_and_signs_tell_fleets_apart(source):
    names = ["Bespín A", "Bespi\u0301n  a.", "A-1", "A+1"]
    rows = "".join(f"{name},S,1,1,1,turbo\n" for name in names)
    source.write_text(f"fleet,name,durability,shield,attack,power\n{rows}", encoding="utf-8")
    sizes = {name: len(ships) for name, ships in read_fleets(source).unwrap().items()}
    assert sizes == {"Bespín A": 2, "A-1": 1, "A+1": 1}


def test_a_file_that_names_no_fleet_is_one_of_its_own_name(source):
    assert read_fleets(source).unwrap() == {"fleet": Fleet([TIE_FIGHTER, X_WING])}


def test_a_row_with_no_fleet_among_fleets_is_refused(source):
    source.write_text(FLEETS.replace("Hoth;TIE Bomber", ";TIE Bomber"))
    assert "line 3: the fleet's name is missing" in str(read_fleets(source))


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ('Cannon 6" gun,200,100,50,turbo\nX Wing,300,150,100,repair', 'Cannon 6" gun'),
        ('TIE,200,100,50,turbo,"seen twice\nnear the moon"\nX Wing,300,150,100,repair,', "TIE"),
    ],
    ids=["inch mark", "cell of two lines"],
)
def test_quotes_are_read_as_a_spreadsheet_reads_them(rows, name):
    fleet = parse_fleet(f"name,durability,shield,attack,power,notes\n{rows}").unwrap().fleet
    assert list(fleet) == [TIE_FIGHTER._replace(name=name), X_WING]


def test_a_name_of_signs_is_matched_only_by_itself():
    star = X_WING._replace(name="★")
    assert find_attacker(" ★", [star]).unwrap() == star
    for other in ("???", "☆", ""):
        assert find_attacker(other, [star]).failure().kind == "unknown_name"
