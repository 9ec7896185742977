import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from returns.result import Success
from toolz import compose

from fleet import (
    SHIPS,
    X_WING,
    Fleet,
    activate,
    add_shield,
    change_shield,
    named_power,
    read_fleet,
    read_fleets,
    total_durability,
    turbo,
    write_fleet,
)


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
