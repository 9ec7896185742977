import pytest

from fleet import SHIPS, VADER, Fleet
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
