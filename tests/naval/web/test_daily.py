"""The day's board, lessons and progress on the page."""

import re
import shutil
from datetime import date, timedelta
from html import unescape

import pytest

import naval
from naval.web.database import opened
from tests.naval.web.browser import PHONE
from tests.naval.web.support import (
    IN_ROWS,
    NAMES,
    SHIP_CELLS,
    WATER,
    Visitor,
    battle,
    fleet_of,
    status,
)
from tests.naval.web.test_database import FILE, FORMAT_1, FORMAT_2


def ship_cells(day):
    return fleet_of(naval.daily(day)).replace(",", "").split()


def start(visitor, **fields):
    visitor.get("/daily")
    visitor.link = visitor.post("/daily", data=fields).headers["location"]
    return visitor


def sink(visitor, day, misses=0):
    water = [name for name in NAMES if name not in ship_cells(day)]
    for number, cell in enumerate([*water[:misses], *ship_cells(day)]):
        visitor.do("fire", at=f"0.{number}", cell=cell)
    return visitor


def league(html):
    return re.findall(r"<tr class=\"\w*\"><td>(\d+)</td><td>(\w+)</td><td>(\d+)</td>", html)


def test_only_first_tries_enter_the_days_table_and_only_those_who_have_finished_see_it(served):
    today = date.today()
    ana, luis, eva = (start(Visitor(served.address), name=name) for name in ("Ana", "Luis", "Eva"))
    sink(ana, today, misses=2)
    first = ana.link
    assert start(ana).link == first
    sink(start(ana, name="Ana", again="yes"), today)
    assert "(practice)" in ana.page()

    begun = luis.link
    assert start(luis, again="yes").link == begun  # a second tab cannot rehearse
    assert [luis.act(verb).status_code for verb in ("hint", "resign")] == [403, 403]
    assert "Ana" not in luis.page()
    assert 'class="vessel' not in luis.page()
    sink(luis, today, misses=1)
    sink(eva, today, misses=2)
    assert sorted(league(luis.page())) == [
        ("1", "Luis", "18"),
        ("2", "Ana", "19"),
        ("2", "Eva", "19"),
    ]
    assert "Streak: 1 day." in ana.get("/").text


def test_an_earlier_day_is_practice_and_a_later_one_is_refused(served):
    yesterday, tomorrow = (date.today() + timedelta(days) for days in (-1, 1))
    ana = sink(start(Visitor(served.address), day=str(yesterday)), yesterday)
    assert (league(ana.page()), status(ana.page())[-1]) == ([], "Streak: 0 days.")
    assert "not out yet" in ana.post("/daily", data={"day": str(tomorrow)}).text
    assert "not a date" in ana.post("/daily", data={"day": "soon"}).text


def test_a_loser_can_sink_the_rest_unseen_and_the_loss_stands(served):
    ana, luis = battle(served.address, theirs=IN_ROWS)
    ana.do("fire", cell=SHIP_CELLS[0])
    ana.do("resign")
    theirs = re.compile(r'id="theirs".*?</table>', re.S)
    assert "vessel" not in theirs.search(ana.page())[0]
    assert luis.act("go-on").status_code == 409
    ana.do("go-on")
    for cell in WATER[0], *SHIP_CELLS[1:]:
        ana.do("fire", cell=cell)
    assert status(ana.page())[-1] == "You sank the fleet in 18 shots in all. The loss stands."
    assert "Score: 0 to 1" in ana.page()
    assert re.search(r"a loss</td>\s*<td>A friend</td>\s*<td>1</td>", ana.get("/").text)


@pytest.mark.parametrize("fixture", [FORMAT_1, FORMAT_2])
def test_the_games_of_every_version_have_results_with_their_accuracy_blank(tmp_path, fixture):
    shutil.copy(fixture, tmp_path / FILE)
    with opened(tmp_path) as database:
        [browser] = database.unwrap().read("computer").browsers
        game = database.unwrap().games_of(browser)[-1]
    assert (game.level, game.won, game.resigned, game.accuracy) == ("expert", False, True, None)


def test_from_the_card_to_the_result_and_a_retried_shot_on_a_phone(served, person):
    ana = person(PHONE)
    ana.page.goto(served.address)
    ana.press("#today")
    ana.wait(".week")
    ana.press("button.primary")
    ana.wait("#battle")
    assert ana.out_of_view("#theirs", ".fire", ".news") == []
    water = [name for name in NAMES if name not in ship_cells(date.today())]
    for cell in water[0], *ship_cells(date.today()):
        ana.fire([cell])
    ana.wait("#squares:has-text(', par '):has-text(', accuracy ')")
    lines = unescape(ana.values("#squares")[0]).splitlines()
    accuracy = re.fullmatch(r"18 shots, par \d+, accuracy (\d+)", lines[1])[1]
    assert lines[2:] == ["🟦🟨🟨🟨🟨🟥🟨🟨🟨🟥🟨🟨🟥🟨🟨", "🟥🟨🟥"]
    ana.wait(f"#league .ours td:last-child:text-is('{accuracy}')")

    ana.press("#retry button")
    ana.wait("#battle")
    assert not ana.values(".heat rect")
    ana.fire(NAMES)
    ana.wait("#why:has-text('layouts that fitted')")
    assert ana.out_of_view("#theirs", "#why", "#retry", ".news") == []
