"""Whole games in Chromium: a phone that is touched, against a desktop."""

import pytest

from tests.naval.web.browser import DESKTOP, PHONE, play_out
from tests.naval.web.proxy import free_port, nginx
from tests.naval.web.support import (
    IN_ROWS,
    NAMES,
    SHIP_CELLS,
    WATER,
    Served,
    Visitor,
    battle,
    ships_in,
)


def test_two_browsers_play_to_the_review_and_a_rematch_across_a_kill(person, tmp_path):
    ana, luis = person(PHONE, locale="es-AR"), person(DESKTOP)
    asked = []
    luis.page.on("request", lambda request: asked.append(request.url))
    with Served(tmp_path) as server:
        ana.create(server.address, "named", "salvo", "again", name="Ana")  # salvo goes off
        luis.join(ana.page.input_value("#link"), "Luis")
        wishes = {luis: ana.ready(), ana: luis.ready()}
        wishes[ana].insert(5, next(name for name in NAMES if name not in wishes[ana]))
        play_out(wishes, turns=6)
        assert ana.page.title().startswith("Turno de Luis")
        luis.wait(".acting .banner:has-text('Your Carrier is sunk!')")
        assert "Your turn" in luis.page.title()

        server.kill()
        ana.wait("#offline:not([hidden])")
        server.start()
        for each in ana, luis:
            each.wait("#offline[hidden]")
        play_out(wishes)

        luis.wait(".won .verdict:has-text('Had more luck: Luis')")
        ana.press("[aria-label=Primero]")
        ana.wait(".lost .moves:has-text('Tocado')")
        assert ana.page.locator(".vessel").count() == 10
        assert ana.page.evaluate("document.documentElement.scrollWidth") == 360
        for each in ana, luis:
            each.press("#rematch button")
        for each in ana, luis:
            each.wait("#placing")
            each.ready()
        luis.wait(".battle.acting [aria-label='Score: 1 to 0']")
    assert [url for url in asked if not url.startswith(server.address)] == []


def test_the_last_salvo_is_as_large_as_the_cells_that_are_left_open(person, served):
    ana, luis = battle(served.address, "apart", "salvo")
    for _ in range(15):  # all but the destroyer, with 23 cells marked as water on the way
        ana.fire([*SHIP_CELLS[:-2], *WATER])
        luis.fire(WATER)
    phone = person(PHONE)
    phone.take_over(ana)
    phone.wait("#how:has-text('Choose 2 cells')")
    assert phone.page.locator("#theirs .clear").count() == 23
    phone.fire(["I1", "I2"])
    phone.wait(".won")


@pytest.mark.parametrize(("under", "over", "cell"), [(0, 4, "A1"), (4, 0, "I1")])
def test_of_two_ships_that_overlap_the_one_on_top_is_dragged(person, served, under, over, cell):
    ana = Visitor(served.address)
    ana.create()
    ana.arrange(IN_ROWS)
    ships = ships_in(ana.page())
    ana.do("place", **{"from": ships[over][0], "to": cell})
    desktop = person(DESKTOP)
    desktop.take_over(ana)
    desktop.wait(f"[data-vessel='{over}']:last-child")
    desktop.drag(cell, "J6")
    desktop.wait(f"[value=J6][data-ship='{over}']")
    assert desktop.values(f"[data-ship='{under}']") == ships[under]


def test_behind_a_proxy_that_passes_no_sockets_the_game_goes_on_and_says_so(person, tmp_path):
    port = free_port()
    site = f"https://127.0.0.1:{port}"
    ana = person(DESKTOP, ignore_https_errors=True)
    with (
        Served(tmp_path / "games", "--url", site) as server,
        nginx(tmp_path, port, server.port, sockets=False),
    ):
        ana.create(site, level="easy")
        ana.ready()
        ana.fire(["B5"])
        ana.wait(".acting #ours .latest")
        ana.wait("#no-socket:not([hidden])")
        assert ana.page.is_hidden("#offline")


def test_a_finger_places_and_never_misfires_and_another_tab_follows(person, served):
    ana = person(PHONE)
    ana.create(served.address, level="easy")
    boat = ana.values("[data-ship='4']")
    spot = "B2" if boat[0] != "B2" else "E5"
    ana.drag(boat[0], spot)
    ana.wait(f"[value={spot}][data-ship='4'][aria-label*=chosen]")
    ana.press("#shuffle button")
    ana.wait("[data-ship='0'][aria-label*=chosen]")
    ana.ready()
    ana.wait(".battle.acting")

    ana.press("#theirs [value=A1]")
    ana.page.eval_on_selector("#theirs [value=A2]", "cell => { cell.click(); cell.click(); }")
    assert (ana.values("[aria-pressed]"), ana.values(".latest")) == (["A2"], [])
    tab = ana.context.new_page()
    tab.goto(ana.page.url)
    ana.page.eval_on_selector(".fire", "button => { button.click(); button.click(); }")
    tab.wait_for_selector(".acting[data-moment='0.1']")
    ana.page.goto(served.address)
    ana.page.go_back()
    ana.wait(".acting[data-moment='0.1'] #theirs [value=A2].latest")


def test_the_keyboard_alone_is_enough(person, served):
    ana = person(DESKTOP)

    def keys(*presses):
        for key in presses:
            ana.page.keyboard.press(key)

    def tab_to(selector):
        for _ in range(12):
            keys("Tab")
            if ana.page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab does not reach {selector}")

    ana.page.goto(served.address)
    tab_to("[name=level]")
    keys("ArrowDown", "Enter")
    ana.wait("#placing")
    tab_to("#ready button")
    keys("Enter")
    ana.wait(".battle.acting")
    tab_to("#theirs button")
    keys("ArrowUp", "End", "Enter")
    ana.wait(".acting #theirs [value=D10].latest:focus")
    assert ana.page.get_attribute("#theirs .latest", "aria-label") in ("D10, Miss", "D10, Hit")
    tab_to("#hint button")
    keys("Enter")
    ana.wait(".best rect")
    tab_to("summary")
    keys("Enter", "Tab", "Enter")
    ana.wait(".lost h1:focus")
