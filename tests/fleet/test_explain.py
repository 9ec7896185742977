"""`explain_mission`, and Spanish wherever a class reads."""

import pytest
from matplotlib.text import Text

from escuadra_io.figures import rendered
from fleet import (
    INFINITE_FLEET,
    SHIPS,
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    campaign,
    compare,
    dangerous,
    explain,
    explain_mission,
    knockout,
    mission,
    plot_before_after,
    plot_campaign,
    plot_comparison,
    plot_heat_map,
    plot_sweep,
    sweep,
    weak,
)
from tests.fleet.support import FOUR


def lines(value):
    return [" ".join(line.split()) for line in repr(value).splitlines()]


def test_a_mission_is_told_ship_by_ship_with_the_part_that_said_no():
    ships = [*FOUR, TIE_FIGHTER._replace(attack=99, durability=9)]
    assert lines(explain_mission(VADER, (weak | knockout) & dangerous(60), ships))[2:] == [
        "TIE Fighter dangerous(60) says no 0 no change",
        "X Wing yes 125 durability 300 -> 225, attack 100 -> 70",
        "Nave de Darth Vader weak says no, knockout says no 0 no change",
        "Millennium Falcon weak says no, knockout says no 0 no change",
        "TIE Fighter yes 175 durability 9 -> 0, attack 99 -> 124; out of combat",
        "Durability: 2,009 before, 1,925 after",
    ]


def test_every_ship_of_a_finite_fleet_is_told_as_the_mission_leaves_it():
    assert [each.after for each in explain_mission(VADER, weak, SHIPS)] == mission(
        VADER, weak, SHIPS
    )


@pytest.mark.parametrize("ships", [INFINITE_FLEET, Fleet.cycle(FOUR)], ids=range(2))
def test_of_an_infinite_fleet_the_first_ten_are_told_and_no_total(ships):
    story = explain_mission(VADER, weak, ships)
    assert (len(list(story)), lines(story)[-1]) == (10, "...")


def test_a_search_that_finds_nothing_does_not_hang_the_story():
    nothing = INFINITE_FLEET.filter(lambda ship: False)
    assert "stopped" in repr(explain_mission(VADER, weak, nothing))


def test_texts_keep_the_language_that_they_were_asked_in():
    assert lines(explain(VADER, X_WING, lang="es"))[1].startswith("2. X Wing usa emergency_repair")
    assert "weak dice que no" in explain_mission(VADER, weak, FOUR, lang="es")._repr_html_()
    assert "2 000" in lines(explain_mission(VADER, weak, FOUR, lang="es"))[-1]
    comparison = compare(VADER, lang="es")([weak])(FOUR)
    assert lines(comparison)[2] == "weak 2 0 1 750 -250"
    assert "abatidas" in comparison._repr_html_()
    assert "1,750" in repr(compare(VADER, [weak], FOUR))


def test_an_unknown_language_is_refused_at_the_call():
    for ask in compare, explain_mission:
        with pytest.raises(ValueError, match="'es' or 'en'"):
            ask(VADER, [weak] if ask is compare else weak, FOUR, lang="fr")


@pytest.mark.parametrize(
    ("draw", "english", "spanish"),
    [
        (lambda **lang: compare(VADER, [weak], FOUR, **lang).plot(), "1,750", "1 750"),
        (lambda **lang: plot_comparison(compare(VADER, [weak], FOUR), **lang), "1,750", "1 750"),
        (lambda **lang: plot_heat_map([VADER], [weak], FOUR, **lang), "-12.5", "-12,5"),
        (lambda **lang: plot_sweep(sweep(VADER, dangerous, FOUR, [0, 1]), **lang), "0.4", "0,4"),
        (lambda **lang: plot_before_after(FOUR, FOUR[:1], **lang), "-1,000", "-1 000"),
        (lambda **lang: plot_campaign(campaign([VADER], {"H": FOUR}), **lang), "1,705", "1 705"),
    ],
)
def test_a_plot_writes_numbers_as_its_language_does(draw, english, spanish):
    def words(figure):
        rendered(figure, "svg")  # the ticks are written only now
        return "\n".join(text.get_text() for text in figure.findobj(Text))

    assert english in words(draw())
    translated = words(draw(lang="es"))
    assert spanish in translated
    assert english not in translated
    assert "urability" not in translated
