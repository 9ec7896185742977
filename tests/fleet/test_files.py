import io
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st
from returns.result import Success
from toolz import compose

from fleet import (
    SHIPS,
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    activate,
    add_shield,
    campaign,
    change_shield,
    compare,
    dangerous,
    fleets_from_records,
    from_records,
    named_power,
    read_fleet,
    read_fleets,
    sweep,
    to_records,
    total_durability,
    turbo,
    weak,
    write_fleet,
)
from fleet.edge.cli import fleet as command
from tests.fleet.support import COUNTS, FLEETS, FORMS


def fleet_in(path, text):
    path.write_text(text, encoding="utf-8")
    return read_fleet(path).unwrap()


@pytest.mark.filterwarnings("ignore:.*is not Unicode")
@pytest.mark.parametrize("form", FORMS)
def test_every_saved_form_gives_the_same_fleet(source, form):
    source.write_bytes(FORMS[form])
    assert list(read_fleet(source).unwrap()) == [TIE_FIGHTER, X_WING]


def test_joined_powers_apply_from_left_to_right(source):
    fleet = fleet_in(source, "A,1,1,0,turbo+repair\nB,1,1,0,repair + TURBO + add_shield(-5)")
    assert [activate(ship)[1:4] for ship in fleet] == [(51, 1, 0), (51, 0, 25)]


def test_a_plus_may_be_the_sign_of_an_amount(source):
    (ship,) = fleet_in(source, "A,1,1,0,escudo +100 + turbo+add_attack(+1)")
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
def test_quotes_are_read_as_a_spreadsheet_reads_them(source, rows, name):
    fleet = fleet_in(source, f"name,durability,shield,attack,power,notes\n{rows}")
    assert list(fleet) == [TIE_FIGHTER._replace(name=name), X_WING]


@pytest.mark.parametrize(
    "ships",
    [
        SHIPS,
        Fleet.cycle(SHIPS[:2]).take(5),
        [X_WING._replace(name=name) for name in ("=1+1", 'a,"b";c', "★", "# 1", "'E'", "name")],
        [X_WING._replace(durability=15 * 10**300, shield=10**50 - 1)],
        [X_WING._replace(power=turbo + add_shield(-10) + turbo)],
        [X_WING._replace(power=compose(turbo, compose(add_shield(1), turbo)))],
    ],
    ids=["catalogue", "cycle", "odd names", "huge", "joined", "composed"],
)
def test_a_fleet_reads_back_the_same(source, ships):
    assert write_fleet(ships, source) == Success(None)
    assert list(read_fleet(source).unwrap()) == list(ships)


def test_fleets_keep_their_names_and_a_billion_ships_take_a_row(source):
    fleets = {"Hoth": Fleet.cycle(SHIPS[:2]).take(2 * 10**9), "Endor": [X_WING]}
    write_fleet(fleets, source).unwrap()
    assert len(source.read_text().splitlines()) == 4
    totals = {name: total_durability(ships) for name, ships in read_fleets(source).unwrap().items()}
    assert totals == {"Hoth": 500 * 10**9, "Endor": 300}


def test_a_name_of_ones_own_is_written_as_the_powers_that_it_stands_for(source):
    write_fleet([X_WING._replace(power=named_power(turbo + turbo, "boost"))], source).unwrap()
    assert activate(read_fleet(source).unwrap()[0]).attack == 150


@pytest.mark.parametrize(
    ("ships", "words"),
    [
        ([X_WING._replace(power=lambda ship: ship)], "no name for '<lambda>', the power of 'X"),
        ([X_WING._replace(power=named_power(lambda ship: ship, "turbo"))], "no name for 'turbo'"),
        ([X_WING._replace(power=turbo + change_shield(abs))], "no name for"),
        ([X_WING._replace(durability=10**60 + 1)], "over a file's limit"),
        ([X_WING._replace(durability=10**5000)], "over a file's limit"),
        ([X_WING, X_WING._replace(name="")], "row of '' would not read back"),
        ([X_WING._replace(name="A" * 10_000)], "would not read back"),
        ([], "at least one ship"),
        ({"Hoth": SHIPS, "Endor": []}, "'Endor' would be lost"),
        ({"Hoth": SHIPS, "HOTH": SHIPS}, "'HOTH' would be lost"),
    ],
)
def test_what_would_not_read_back_fails_in_words_and_spares_the_file(source, ships, words):
    before = source.read_bytes()
    assert words in str(write_fleet(ships, source).failure())
    assert source.read_bytes() == before


def test_a_path_that_cannot_be_written_is_a_failure(tmp_path):
    assert write_fleet(SHIPS, tmp_path).failure().kind == "unwritable"


names = st.text("aé1 ,;\"'=#`\n\r\t\0\x1a\ufeff\ud800") | st.text(max_size=4)


@given(names, names)
@example("a", "```")
def test_any_names_read_back_the_same_or_are_refused(tmp_path_factory, name, fleet):
    path = tmp_path_factory.getbasetemp() / "any_names.csv"
    fleets = {fleet: Fleet([X_WING._replace(name=name), X_WING])}
    if write_fleet(fleets, path) == Success(None):
        assert read_fleets(path).unwrap() == fleets
    else:
        assert not (name.isalnum() and fleet.isalnum())


RECORD = {"name": "X Wing", "durability": 300, "shield": 150, "attack": 100, "power": "repair"}


def frame(text, **options):
    return pd.read_csv(io.StringIO(text), sep=";", **options)


def test_a_fleet_goes_through_a_data_frame_unchanged():
    ships = [*SHIPS, X_WING._replace(name=" odd\n", durability=10**30 + 1, power=lambda ship: ship)]
    table = pd.DataFrame(to_records(ships))
    assert list(from_records(table)) == list(from_records(table.to_dict("records"))) == ships


@pytest.mark.parametrize("options", [{}, {"dtype": str}, {"dtype_backend": "numpy_nullable"}])
def test_records_have_the_columns_of_a_file(options):
    assert total_durability(from_records(frame(COUNTS, **options))) == 5180
    assert list(fleets_from_records(frame(FLEETS, **options))) == ["Hoth", "Endor"]


def test_several_fleets_are_not_taken_as_one_in_silence():
    with pytest.warns(UserWarning, match="fleets_from_records keeps them apart"):
        assert len(from_records(frame(FLEETS))) == 3


@pytest.mark.parametrize("kind", [np.int16, np.uint64, np.float32, float, Decimal, str])
def test_a_whole_number_of_any_kind_becomes_an_int(kind):
    (ship,) = from_records([RECORD | {"durability": kind(300)}])
    assert (ship, type(ship.durability)) == (X_WING, int)


def test_a_billion_ships_are_one_record():
    (record,) = to_records({"Hoth": Fleet.cycle([X_WING]).take(10**9)})
    assert (record["count"], record["fleet"]) == (10**9, "Hoth")
    assert len(from_records([record])) == 10**9


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"shield": float("nan")}, "shield is missing, or is None or NaN"),
        ({"name": np.float32("nan")}, "name is missing"),
        ({"power": pd.NA}, "power is missing"),
        ({"count": float("nan")}, "count is missing or NaN"),
        ({"count": -1}, "count is -1"),
        ({"attack": 1.5}, "field attack: '1.5' is not a whole number"),
        ({"attack": float("inf")}, "not a number"),
        ({"attack": True}, "not a number"),
        ({"power": "trubo"}, "the nearest is 'turbo'"),
        ({"Escudo": 1}, "two keys name the column shield"),
    ],
)
def test_a_bad_record_is_told_by_its_place(change, words):
    with pytest.raises(ValueError, match=f"record 2.*{words}"):
        from_records([RECORD, RECORD | change])


@pytest.mark.parametrize("records", [RECORD, "fleet.csv", 3, [X_WING], pd.Series([1])])
def test_what_is_no_list_of_records_is_refused(records):
    with pytest.raises(TypeError, match="dict"):
        from_records(records)


def test_without_counts_a_data_frame_adds_up_however_the_fleet_was_built():
    cyclic = Fleet.cycle([X_WING, X_WING, VADER]).take(7)
    assert to_records(cyclic, counts=False) == to_records(list(cyclic))
    assert pd.DataFrame(to_records({"Hoth": cyclic}, counts=False))["durability"].sum() == 2500
    with pytest.raises(ValueError, match="at most 1,000,000 rows"):
        to_records(Fleet.repeat(VADER).take(10**18), counts=False)


def test_a_comparison_a_sweep_and_a_campaign_become_records():
    pair = [TIE_FIGHTER, X_WING]
    assert [each["change"] for each in to_records(compare(VADER, [weak, ~weak], pair))] == [-250, 0]
    swept = pd.DataFrame(to_records(sweep(VADER, dangerous, pair, [0, 50])))
    assert swept[["value", "durability"]].values.tolist() == [[0, 250], [50, 425]]
    sent, spared = to_records(campaign([VADER], {"Hoth": pair, "Kuat": [VADER]}))
    assert list(sent) == list(spared)
    assert (sent["rebel"], spared["rebel"]) == (VADER.name, None)
    assert (sent["durability"], spared["durability"]) == (250, 500)


@pytest.mark.parametrize(("column", "named"), [("number", True), ("cantidad", False)])
def test_a_column_that_might_count_the_ships_is_used_or_named(column, named):
    text = f"name,durability,shield,attack,power,{column}\nTIE,1,2,3,turbo,12"
    done = CliRunner().invoke(command, "plan - --attacker Vader --lang en", input=text)
    assert ("not used: 'number'" in done.stderr) == named
    assert ("12 ships" in done.stdout) != named
