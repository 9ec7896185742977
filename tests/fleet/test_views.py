import pytest
from matplotlib.figure import Figure

from escuadra_io.figures import rendered
from fleet import (
    SHIPS,
    TIE_FIGHTER,
    VADER,
    X_WING,
    Fleet,
    campaign,
    compare,
    dangerous,
    mission,
    plot_before_after,
    plot_campaign,
    plot_comparison,
    plot_heat_map,
    plot_sweep,
    sweep,
    to_records,
    weak,
)
from tests.fleet.support import FOUR


def test_a_name_stays_text_in_html():
    assert "&lt;script&gt;" in Fleet([VADER._replace(name="<script>")])._repr_html_()


@pytest.mark.parametrize(
    ("fleet", "title"),
    [
        (Fleet([VADER]), "Fleet of 1 ship"),
        (Fleet(iter(FOUR)), "Fleet of 4 ships"),
        (Fleet.cycle(FOUR).take(1000), "Fleet of 1,000 ships"),
        (Fleet(iter(SHIPS)).take(99), "Finite fleet of unknown length"),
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


ONE_PANEL = {
    "heat map": lambda ship, fleet, **ax: plot_heat_map([ship], {ship.name: weak}, fleet, **ax),
    "sweep": lambda ship, fleet, **ax: plot_sweep(
        sweep(ship, dangerous, fleet, [0, 10**400]), **ax
    ),
    "fleet": lambda ship, fleet, **ax: plot_before_after(fleet, mission(ship, weak, fleet), **ax),
    "campaign": lambda ship, fleet, **ax: plot_campaign(campaign([ship], {ship.name: fleet}), **ax),
}
PLOTS = ONE_PANEL | {
    "comparison": lambda ship, fleet: plot_comparison(compare(ship, [weak], fleet))
}


def widths(figure):
    return {
        bars.get_label(): [bar.get_width() for bar in bars] for bars in figure.axes[0].containers
    }


def test_the_heat_map_has_each_attackers_change_in_per_cent():
    figure = plot_heat_map([VADER, X_WING], [weak], iter(FOUR))
    assert figure.axes[0].images[0].get_array().tolist() == [[-12.5], [2.5]]


def test_the_heat_map_tells_a_tiny_change_from_none():
    figure = plot_heat_map([VADER], [weak, ~weak], [TIE_FIGHTER._replace(durability=10**9)])
    assert [text.get_text() for text in figure.axes[0].texts] == ["≈0", "0"]


def test_a_sweeps_curve_goes_from_left_to_right():
    figure = plot_sweep(sweep(VADER, dangerous, FOUR[:2], [100, 0, 50]))
    assert figure.axes[0].lines[0].get_xydata().tolist() == [[0, 250], [50, 425], [100, 500]]


def test_the_ships_of_a_name_share_a_bar_of_what_they_kept_lost_and_gained():
    fleet = [TIE_FIGHTER, X_WING, TIE_FIGHTER]
    figure = plot_before_after(fleet, mission(VADER._replace(attack=75), weak, fleet))
    assert widths(figure) == {"kept": [300, 300], "lost": [100, 0], "gained": [0, 50]}


def test_of_many_fleets_those_that_change_most_are_drawn():
    fleets = {f"F{size}": [TIE_FIGHTER] * size for size in range(1, 31)}
    figure = plot_campaign(campaign([VADER] * 30, fleets, [weak]))
    assert widths(figure)["lost"] == [175 * size for size in range(30, 5, -1)]
    assert "25 of 30 fleets" in figure.axes[0].get_title()


@pytest.mark.parametrize("plot", ONE_PANEL)
def test_a_plot_of_one_panel_draws_on_the_axes_given(plot):
    figure = Figure()
    other, ax = figure.subplots(2)
    assert ONE_PANEL[plot](VADER, FOUR, ax=ax) is figure
    assert (other.has_data(), ax.has_data()) == (False, True)


@pytest.mark.parametrize("plot", PLOTS)
def test_huge_numbers_and_odd_names_are_drawn(plot):
    ship = X_WING._replace(name="$x^$\x1b[2J", durability=10**400, attack=10**399)
    drawing = rendered(PLOTS[plot](ship, Fleet.cycle([ship]).take(10**400)), "svg").decode()
    assert "x1b[2J" in drawing
    assert "\x1b" not in drawing


def test_lambdas_are_told_apart_by_their_place():
    strategies = [lambda ship: False, ~weak, lambda ship: True]
    comparison = compare(VADER, strategies, FOUR[:2])
    assert "Best strategy: <lambda> #3" in repr(comparison)
    labels = plot_comparison(comparison).axes[0].get_yticklabels()
    assert [each.get_text() for each in labels] == ["<lambda> #1", "~weak", "<lambda> #3"]
    assert "by <lambda> #3" in repr(sweep(VADER, strategies, FOUR[:2], [200], stat="attack"))
    plan = campaign([VADER], {"Hoth": FOUR[:2]}, strategies)
    assert to_records(plan)[0]["strategy"] == "<lambda> #3" in repr(plan)


def test_a_comparison_shows_a_close_result_at_full_width():
    fleet = [TIE_FIGHTER._replace(durability=n) for n in (1, *[200] * 50)]
    gaps = plot_comparison(compare(VADER, [weak, lambda s: s.durability > 1], fleet)).axes[-1]
    assert [bar.get_width() for bar in gaps.patches] == [0, 1]
    assert gaps.get_xlim()[1] < 2
