import pytest

from fleet import SHIPS, TIE_FIGHTER, VADER, X_WING, Fleet, campaign, compare, sweep, weak
from tests.fleet.support import FOUR


def test_a_name_stays_text_in_html():
    assert "&lt;script&gt;" in Fleet([VADER._replace(name="<script>")])._repr_html_()


@pytest.mark.parametrize(
    ("fleet", "title"),
    [
        (Fleet([VADER]), "Fleet of 1 ship"),
        (Fleet(iter(FOUR)), "Fleet of 4 ships"),
        (Fleet.cycle(FOUR).take(1000), "Fleet of 1,000 ships"),
        (Fleet(SHIPS).filter(bool), "Finite fleet of unknown length"),
        (Fleet(iter(SHIPS)), "Fleet of unknown length"),
    ],
)
def test_the_title_says_what_is_known_of_the_length(fleet, title):
    assert repr(fleet).splitlines()[0] == title


def test_a_campaign_shows_every_fleet_and_who_stays_home():
    rebels = [VADER._replace(name="Red")] * 2 + Fleet.cycle([X_WING]).take(10**9)
    fleets = {"Hoth": [TIE_FIGHTER], "Endor": [X_WING], "Kuat": []}
    assert [" ".join(line.split()) for line in repr(campaign(rebels, fleets)).splitlines()] == [
        "1,000,000,002 rebels against 3 fleets of durability 500",
        "fleet rebel strategy knocked out left change",
        "Hoth Red #1 weak 0 25 -175",
        "Endor Red #2 weak 0 225 -75",
        "Kuat - - 0 0 0",
        "At home: X Wing x 1,000,000,000",
        "Durability left: 250 (250 less)",
    ]


def test_names_stay_text_in_every_table():
    odd = "<script>\x1b[2J"
    ship = VADER._replace(name=odd)
    strategies = {odd: weak, "same": weak}
    for record in (
        campaign([ship, ship], {odd: [X_WING]}, strategies),
        compare(ship, strategies, [X_WING]),
        sweep(ship, strategies, [X_WING], [1], stat="attack"),
    ):
        assert "\x1b" not in repr(record)
        assert "<script>" not in record._repr_html_()
        assert "&lt;script&gt;" in record._repr_html_()
