"""The page in Chromium: on a phone that is touched, and on a desktop."""

import re
import signal
from contextlib import ExitStack

import pytest

from tests.naval.web.browser import DESKTOP, PHONE, SIDEWAYS, play_out
from tests.naval.web.proxy import free_port, nginx
from tests.naval.web.support import (
    IN_ROWS,
    NAMES,
    SHIP_CELLS,
    WATER,
    Served,
    Visitor,
    against,
    battle,
    ships_in,
)
from tests.support import posix_only

# Whole games


def test_two_browsers_play_to_the_review_and_a_rematch_across_a_kill(person, served):
    ana, luis = person(PHONE, locale="es-AR"), person(DESKTOP)
    asked = []
    luis.page.on("request", lambda request: asked.append(request.url))
    ana.create(served.address, "named", "salvo", "again", name="Ana")  # salvo goes off
    luis.join(ana.page.input_value("#link"), "Luis")
    wishes = {luis: ana.ready(), ana: luis.ready()}
    wishes[ana].insert(5, next(name for name in NAMES if name not in wishes[ana]))
    play_out(wishes, turns=6)
    assert ana.page.title().startswith("Turno de Luis")
    luis.wait(".acting .banner.fresh:has-text('Your Carrier is sunk!')")
    assert "Your turn" in luis.page.title()

    served.kill()
    try:
        ana.wait("#offline:not([hidden])")
    finally:
        served.start()
    for each in ana, luis:
        each.wait("#offline[hidden]")
    play_out(wishes, turns=2)
    ana.press("summary")
    ana.press("#resign button")

    luis.wait(".won #mark-2")
    ana.press("[aria-label=Primero]")
    ana.wait(".lost .moves:has-text('Tocado')")
    assert ana.page.locator(".vessel").count() == 10
    for each in ana, luis:
        each.press("#rematch button")
    for each in ana, luis:
        each.wait("#placing")
        each.ready()
    luis.wait(".battle.acting [aria-label='Score: 1 to 0']")
    assert [url for url in asked if not url.startswith(served.address)] == []


def test_the_last_salvo_is_as_large_as_the_cells_that_are_left_open(person, served):
    ana, luis = battle(served.address, "apart", "salvo", ours=IN_ROWS, theirs=IN_ROWS)
    for _ in range(15):  # all but the destroyer, with 23 cells marked as water on the way
        ana.fire([*SHIP_CELLS[:-2], *WATER])
        luis.fire(WATER)
    phone = person(PHONE)
    phone.take_over(ana)
    phone.wait("#how:has-text('Choose 2 cells')")
    assert phone.page.locator("#theirs .clear").count() == 23
    phone.fire(["I1", "I2"])
    phone.wait(".won")


def test_of_two_ships_that_overlap_the_one_on_top_is_dragged(person, served):
    ana, desktop = Visitor(served.address), person(DESKTOP)
    for under, over, cell in (0, 4, "A1"), (4, 0, "I1"):
        ana.create()
        ana.arrange(IN_ROWS)
        ships = ships_in(ana.page())
        ana.do("place", **{"from": ships[over][0], "to": cell})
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
    assert "R turns it" in ana.page.inner_text("#keys")
    for key, verb in ("r", "rotate"), ("s", "shuffle"):
        with ana.page.expect_response(f"**/{verb}?*"):
            keys(key)
    ana.wait("#ready button:enabled")
    keys("ArrowDown")
    ana.wait("#ours :focus")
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


# No game is lost


def test_a_tap_after_the_winning_shot_is_no_rematch_and_a_rematch_keeps_the_review(person, served):
    ana, luis = battle(served.address, "again", theirs=IN_ROWS)
    for cell in SHIP_CELLS[:-1]:
        ana.fire([cell])
    phone = person(PHONE).take_over(ana)
    map_top = phone.box("#theirs")["y"]
    phone.fire(SHIP_CELLS)
    phone.wait(".won")
    rematch = phone.box("#rematch")
    assert rematch["y"] + rematch["height"] < map_top

    luis.do("rematch")
    phone.press("#rematch button")
    phone.wait("#placing")
    phone.press("a:has-text('Match 1: won')")
    phone.wait("#review:has(#mark-2)")
    assert phone.page.url.endswith(f"{ana.link}/1")
    phone.press("[aria-label=First]")
    phone.wait(".moves:has-text('A1 · Hit')")
    phone.press("a:has-text('Back to the game')")
    phone.wait("#placing")


def test_all_games_are_listed_those_that_wait_first_and_one_can_be_removed(person, served):
    ana, luis = battle(served.address, "salvo")
    live = ana.link
    over = []
    for _ in range(2):
        over.insert(0, ana.create(level="easy"))
        ana.do("ready")
        ana.do("resign")
    empty = [ana.create() for _ in range(5)][::-1]
    ana.link = over[1]
    ana.do("step", to="1")
    desktop = person(DESKTOP).take_over(ana)

    def links():
        desktop.page.goto(served.address)
        return desktop.page.eval_on_selector_all(".open", "all => all.map(each => each.pathname)")

    assert links() == [live, *empty, *over]
    first, *_, last = (
        " ".join(row.split()) for row in desktop.page.locator(".open").all_inner_texts()
    )
    assert re.fullmatch(r"Luis 0 . 0 Your turn Salvo · \w+ \d+, \d{4}, .+", first)
    assert re.match("Computer · easy 0 . 1 Computer wins Classic", last)

    desktop.press(".listing button")
    desktop.wait(".removed :text('Undo')")
    desktop.press(".removed :text('Undo')")
    desktop.wait(".games:not(:has(.removed))")
    assert live in ana.get("/").text
    desktop.press(".listing button")
    desktop.wait(".removed")
    assert links() == [*empty, *over]
    assert live in luis.get("/").text
    assert ana.get(live).status_code == 200


def test_a_seat_moves_by_its_private_link_which_the_full_page_mentions(person, served):
    ana, luis = battle(served.address)
    phone = person(PHONE).take_over(ana)
    phone.press("#elsewhere")
    phone.page.wait_for_function("() => document.querySelector('dialog[open] img').naturalWidth")
    private = phone.page.input_value("#private-link").replace("127.0.0.1", "localhost")

    phone.page.goto(private.partition("/seat/")[0])
    phone.wait("main:has-text('This game is full'):has-text('Private link')")
    phone.page.goto(private)
    phone.press("button.primary")
    phone.fire(["B5"])
    assert phone.page.url.endswith(ana.link)
    assert "Ana fires at B5" in luis.page()
    assert "You fire at B5" in ana.page()


# It never fails in silence


def test_a_shot_is_sent_and_seen_with_twenty_tabs_open(person, served):
    ana, luis = battle(served.address)
    desktop = person({"viewport": {"width": 100, "height": 100}}).take_over(ana)  # little to paint
    # Tabs that a page opens share its process, which is cheaper, as well as its connections.
    desktop.page.evaluate("window.tabs = Array.from({ length: 19 }, () => open(location))")
    everywhere = "found => tabs.every((tab) => tab.document.querySelector(found))"
    with luis.scenes():  # only a socket can tell them
        desktop.page.wait_for_function(everywhere, arg=".presence.on", polling=200, timeout=60_000)
        desktop.page.eval_on_selector("#theirs [value=B5]", "cell => cell.click()")
        desktop.page.wait_for_function(everywhere, arg="#theirs .latest", polling=200)


def test_one_tab_too_many_says_so_and_goes_on(person, served):
    ana, _luis = battle(served.address)
    with ExitStack() as tabs:
        for _ in range(50):
            tabs.enter_context(ana.scenes())
        desktop = person(DESKTOP).take_over(ana)
        desktop.fire(["B5"])
        desktop.wait("#refused:not([hidden]):has-text('too many tabs')")
        assert desktop.page.is_hidden("#no-socket")


@posix_only
def test_a_server_that_sleeps_is_noticed_and_the_shot_lands_when_it_wakes(person, served):
    ana, luis = battle(served.address)
    phone = person(PHONE)
    phone.page.clock.install()
    phone.take_over(ana)
    with luis.scenes() as scenes:
        phone.wait(".presence.on")
        served.process.send_signal(signal.SIGSTOP)
        try:
            phone.press("#theirs [value=B5]")
            phone.press(".fire")
            phone.wait("body:has(#fire[aria-busy]) :is(#pending, #unsent):not([hidden])")
            phone.page.clock.fast_forward(5_000)
            assert "No connection" in phone.page.inner_text(".toasts")
            assert phone.out_of_view("#offline", "#unsent", "#theirs", ".fire") == []
            assert phone.page.is_hidden(".presence")
        finally:
            served.process.send_signal(signal.SIGCONT)
        assert any("Ana fires at B5" in scene for scene in scenes)
    phone.wait("body:not(.offline) #theirs [value=B5].latest")


def test_what_is_done_offline_is_sent_on_return_or_said_not_to_be(person, served, friends):
    ana, luis = friends
    ana.arrange(IN_ROWS)
    luis.do("ready")
    desktop = person(DESKTOP).take_over(ana)
    desktop.context.set_offline(True)
    desktop.drag("I1", "J9")
    desktop.ready()
    desktop.wait("#offline:not([hidden]) #unsent:not([hidden])")
    desktop.context.set_offline(False)
    desktop.wait("body:not(.offline) #battle #ours [value=J10].ship")

    desktop.context.set_offline(True)
    desktop.press("#theirs [value=B5]")
    desktop.wait("#offline:not([hidden]) #unsent:not([hidden])")
    luis.do("resign")
    desktop.context.set_offline(False)
    desktop.wait("#refused:not([hidden]):has-text('this was not done')")


def test_a_post_whose_answer_is_lost_is_sent_again_and_done_once(person, friends):
    ana, _luis = friends
    ana.arrange(IN_ROWS)
    desktop = person(DESKTOP).take_over(ana)
    desktop.page.route("**/rotate?*", lambda route: route.fetch() and route.abort(), times=1)
    with desktop.page.expect_response("**/rotate?*"):
        desktop.press("#rotate button")
    assert ships_in(ana.page())[0] == ["A1", "B1", "C1", "D1", "E1"]


# A second tap does no harm, and nothing moves under a finger


def test_a_second_tap_neither_undoes_ready_nor_shuffles(person, friends):
    ana, _luis = friends
    phone = person(PHONE).take_over(ana)
    phone.page.clock.set_fixed_time(0)  # however slow this machine is, each tap follows at once
    ships = ships_in(ana.page())
    ready, shuffle = phone.spot("#ready"), phone.spot("#shuffle")
    for spot, then in (ready, "#rearrange"), (shuffle, "#shuffle"):
        phone.press_at(spot)
        phone.wait(f"#arrange:has({then}):not(:has([aria-busy]))")
        phone.press_at(spot)
        phone.wait("#pending[hidden]")
        assert f'id="{then[1:]}"' in ana.page()
    assert ships_in(ana.page()) == ships


def test_a_second_tap_on_start_makes_no_second_game(person, served):
    phone = person(PHONE)
    phone.page.goto(served.address)
    # The first is answered, but the browser has already dropped it for the second.
    phone.page.route("**/games", lambda route: route.fetch() and route.fulfill(status=204), times=1)
    with phone.page.expect_response("**/games"):
        phone.press("button.primary")
    phone.press("button.primary")
    phone.wait("#placing")
    phone.page.goto(served.address)
    assert phone.page.locator(".games li").count() == 1


def test_quick_presses_of_next_all_count_and_the_heat_never_blinks(person, served):
    ana, luis = battle(served.address, "again", theirs=IN_ROWS)
    for cell in SHIP_CELLS[:8]:
        ana.fire([cell])
    luis.do("resign")
    ana.do("step", to="1")
    desktop = person(DESKTOP).take_over(ana)
    desktop.wait(".heat rect")
    desktop.page.evaluate("""() => {
        const look = () => (window.blinked ||= !document.querySelector(".heat rect"));
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
        for (let press = 0; press < 5; press++) document.querySelector("[value=next]").click();
    }""")
    desktop.wait(".stepper:has-text('Shot 6 of 8')")
    assert desktop.page.evaluate("blinked") is False


def test_nothing_moves_when_the_friend_joins(person, served):
    ana = Visitor(served.address)
    ana.create()
    phone = person(PHONE).take_over(ana)
    before = phone.box("#ours"), phone.box("#ready")
    assert phone.out_of_view("#ours", "#ready", "#invite button") == []
    luis = Visitor(served.address)
    luis.join(ana.link, "Luis")
    luis.do("ready")
    phone.wait("#status:has-text('Luis is ready')")
    assert (phone.box("#ours"), phone.box("#ready")) == before


def test_switching_language_keeps_the_form_and_the_full_page(person, served):
    desktop = person(DESKTOP)
    desktop.page.goto(served.address)
    desktop.page.fill("[name=name]", "Eva")
    for value in "hard", "salvo", "named":
        desktop.page.eval_on_selector(f"[value={value}]", "box => box.click()")
    desktop.press(".switch")
    desktop.wait("[lang=es] [value=hard]:checked")
    assert desktop.values("[name=name], :checked") == ["Eva", "hard", "salvo"]

    link = Visitor(served.address).create()
    desktop.page.goto(served.address + link)
    Visitor(served.address).join(link)
    desktop.press("button.primary")
    desktop.wait("h1:has-text('completa')")
    desktop.press(".switch")
    desktop.wait("h1:has-text('This game is full')")


def test_a_reload_does_not_announce_a_sinking_again(person, served):
    ana, _luis = battle(served.address, "again", theirs=IN_ROWS)
    ana.fire(["I1"])
    desktop = person(DESKTOP).take_over(ana)
    desktop.fire(["I2"])
    desktop.wait(".banner.fresh")
    desktop.page.reload()
    assert desktop.page.locator(".banner").count() == 1
    assert desktop.page.is_hidden(".banner")


# It fits and explains itself


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_map_its_button_and_any_message_are_in_view_together(person, served, device):
    ana = Visitor(served.address)
    ana.create("apart", "salvo", level="easy", name="Ana")
    ana.arrange(IN_ROWS)
    ana.do("place", **{"from": "I1", "to": "H1"})
    phone = person(device, locale="es").take_over(ana)  # whose words are the longer
    assert phone.out_of_view("#ours", "#ready", ".fault", ".news") == []

    ana.do("place", **{"from": "H1", "to": "I1"})
    ana.do("ready")
    ana.do("hint")
    phone.wait("#advice")
    assert phone.out_of_view("#theirs", "#ours", ".fire", "#how", "#hint", ".news") == []
    ana.fire(NAMES)
    phone.wait(".acting[data-moment='0.5']")
    phone.press("summary")
    assert phone.out_of_view("#theirs", "#resign", ".news") == []

    phone.press("#resign button")
    phone.wait("#review")
    ana.do("step", to="1")
    phone.wait(".moves p")
    assert phone.out_of_view(".columns", ".rows", ".moves p", "#step", "#rematch", ".news") == []
    assert (
        phone.page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
    )


def test_the_first_wait_says_what_it_is_for_and_if_abandoned_holds_up_no_shot(person, fresh):
    ana = against("easy", fresh.address)
    with ana.scenes() as scenes:
        ana.do("hint")
        ana.fire(["A1"])
        assert next(each for each in scenes if 'data-moment="0.1"' in each and "Your turn" in each)
        for verb in "resign", "rematch", "ready":
            ana.do(verb)
        assert next(each for each in scenes if 'data-moment="1.0"' in each and "Your turn" in each)
        ana.do("hint")
        phone = person(PHONE).take_over(ana)
        phone.wait("#notice:has-text('the odds for your hint'):has-text('only the first time')")
        assert phone.out_of_view(".news", "#theirs", ".fire") == []
    [(match,)] = fresh.query("SELECT match FROM matches WHERE number = 1")
    assert "hinted" not in match


def test_a_hint_and_the_review_explain_themselves(person, served):
    ana = against("easy", served.address)
    desktop = person(DESKTOP).take_over(ana)
    desktop.press("#hint button")
    desktop.wait("#advice")
    assert "Try E5, in the white frame: its chance is 21%." in desktop.page.inner_text("#status")
    assert "gold square" in desktop.page.inner_text("#status")
    desktop.fire(["E5"])
    desktop.wait(".acting[data-moment='0.1']")
    ana.do("resign")
    desktop.wait("#mark-2")
    assert "Accuracy is a shot's chance" in desktop.page.inner_text("#legend")
    assert "Played better" not in desktop.page.inner_text(".verdict")
    desktop.press("[aria-label=First]")
    desktop.wait(".moves p")
    assert desktop.out_of_view(".board", ".moves p", "#step") == []
