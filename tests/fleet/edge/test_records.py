import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from fleet import (
    SHIPS,
    X_WING,
    Fleet,
    fleets_from_records,
    from_records,
    to_records,
    total_durability,
)
from tests.fleet.edge.support import COUNTS, FLEETS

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
