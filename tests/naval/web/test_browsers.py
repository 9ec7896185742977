"""Whole games in Chromium: a phone that is touched, against a desktop."""

import pytest

from tests.naval.web.support import DESKTOP, NAMES, PHONE, Person, Served, chromium, play_out


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def person(browser):
    people = []

    def arrive(device, **options):
        people.append(Person(browser, device, reduced_motion="reduce", **options))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
        assert each.errors == []


def test_two_browsers_play_to_the_review_and_a_rematch_across_a_kill(person, tmp_path):
    ana, luis = person(PHONE, locale="es-AR"), person(DESKTOP)
    asked = []
    luis.page.on("request", lambda request: asked.append(request.url))
    with Served(tmp_path) as server:
        ana.create(server.address, "named", "again", name="Ana")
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


def test_salvos_with_ships_apart_are_played_to_the_end(person, served):
    ana, luis = person(DESKTOP), person(PHONE)
    ana.create(served.address, "apart", "again", "salvo")  # the last turns the one before off
    luis.join(ana.page.input_value("#link"))
    wishes = {luis: ana.ready(), ana: luis.ready()}
    play_out(wishes, turns=1)
    ana.wait("#theirs .clear")
    luis.wait("#how:has-text('Choose 4 cells')")
    play_out(wishes)
    luis.wait(".lost #mark-2")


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
