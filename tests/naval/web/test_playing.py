"""What a player may do and see, through the posts and the scenes of a real server."""

import psutil
import pytest

from tests.naval.web.support import IN_ROWS, Visitor, against, attribute, battle, ships_in, status

# This answers SHOTS as IN_ROWS does, though the ship that they sink is its other one of 3.
SCATTERED = "A1 B1 C1 D1 E1, G6 G7 G8 G9, J5 J6 J7, G1 G2 G3, C5 D5"
SHOTS = ["G1", "G2", "G3", "A1", "A10", "B10", "C10", "D10", "E10", "A9"]
REPLIES = ["I1", "I2", "A1", "J10", "I10", "H10", "G10", "F10", "E10", "D10"]


@pytest.mark.parametrize("rules", ["", "named", "apart", "named again", "named salvo"])
def test_two_games_that_differ_only_in_the_other_fleet_look_alike_until_the_end(served, rules):
    def seen_by_ana(theirs):
        ana, luis = battle(served.address, *rules.split(), ours=IN_ROWS, theirs=theirs)
        with ana.scenes() as scenes:
            seen = [next(scenes)]
            while int(attribute("moment", seen[-1]).split(".")[1]) < 5:
                who, cells = (ana, SHOTS) if "Your turn" in seen[-1] else (luis, REPLIES)
                who.fire(cells)
                seen.append(next(scenes))
            luis.do("resign")
            seen.append(next(scenes))
        return [scene.replace(ana.link, "") for scene in seen]

    *one, revealed = seen_by_ana(IN_ROWS)
    *other, revealed_too = seen_by_ana(SCATTERED)
    assert one == other
    assert any("You sank" in scene for scene in one)
    assert revealed != revealed_too


def test_nothing_is_sent_while_the_other_moves_their_ships(friends):
    ana, luis = friends
    with ana.scenes() as scenes:
        next(scenes)
        luis.do("rotate")
        luis.do("shuffle")
        luis.do("ready")
        assert "Luis is ready" in next(scenes)


def test_a_hint_depends_on_neither_the_computers_fleet_nor_its_seed(served):
    def hinted():
        ana = Visitor(served.address)
        ana.create(level="easy")
        ana.arrange(IN_ROWS)
        ana.do("ready")
        ana.do("hint")
        return ana.scene_with('aria-label="E5, 21%"').replace(ana.link, "")

    assert hinted() == hinted()


def test_a_shot_that_is_posted_twice_is_fired_once_even_when_a_hit_fires_again(served):
    ana, _luis = battle(served.address, "again", theirs=IN_ROWS)
    ana.do("fire", at="0.0", cell="A1")
    assert status(ana.page())[0] == "Your turn"
    assert ana.act("fire", at="0.0", cell="J10").status_code == 409


def test_under_again_each_shot_is_announced_for_what_it_did(served):
    ana, luis = battle(served.address, "named", "again", theirs=IN_ROWS)
    for cell in "G1", "G2", "G3", "I1", "I2":
        ana.fire([cell])
    assert status(ana.page())[1:] == ["You fire at I2: Sunk. You sank the Destroyer!"]
    ana.fire(["J10"])
    assert status(ana.page())[1:] == ["You fire at J10: Miss"]
    assert "You sank" not in ana.page()
    assert status(luis.page())[-2:] == [
        "Ana fires at I2: Sunk. Your Destroyer is sunk!",
        "Ana fires at J10: Miss",
    ]


def test_a_salvo_names_every_ship_that_it_sank(served):
    ana, luis = battle(served.address, "named", "salvo", theirs=IN_ROWS)
    ana.fire(["G1", "G2", "G3", "I1", "I2"])
    assert status(ana.page())[1].endswith("You sank the Cruiser! You sank the Destroyer!")
    assert status(luis.page())[1].endswith("Your Cruiser is sunk! Your Destroyer is sunk!")


def test_a_game_is_with_hints_once_one_has_been_shown(served):
    ana = against("easy", served.address)
    ana.do("hint")
    ana.scene_with('aria-label="E5, 21%"')
    ana.do("resign")
    assert "with hints" in ana.scene_with("mark-2")


def test_what_may_not_be_done_in_a_battle_is_refused_and_changes_nothing(served):
    ana, luis = battle(served.address)
    before = ana.page()
    refusals = [
        (luis.act("fire", cell="A1"), 409, "the other side's turn"),
        (ana.act("fire", cell=["A1", "A2"]), 400, "must be 1, not 2"),
        (ana.act("fire"), 400, "must be 1, not 0"),
        (ana.act("fire", cell="K1"), 400, "board"),
        (ana.act("fire", cell="?"), 400, "'?'"),
        (ana.act("hint"), 403, "only for playing the computer"),
        (ana.act("shuffle"), 409, ""),
        (ana.act("rematch"), 409, ""),
        (ana.act("step", to="1"), 409, ""),
    ]
    for answer, code, words in refusals:
        assert (answer.status_code, words in answer.text) == (code, True), answer.text
    assert ana.page() == before


def test_ships_are_dragged_and_tapped_and_must_lie_by_the_rules(served):
    ana = Visitor(served.address)
    ana.create("apart")
    ana.arrange(IN_ROWS)
    ana.do("place", **{"from": "I2", "to": "H5"})
    assert "touch" in ana.act("ready").text
    assert "Two ships touch" in ana.page()
    ana.do("place", to="E9")
    ana.do("place", to="E8")
    assert ships_in(ana.page())[4] == ["E8", "F8"]


def test_a_rematch_takes_both_swaps_who_starts_and_keeps_the_score(served):
    ana, luis = battle(served.address)
    luis.do("resign")
    luis.do("rematch")
    luis.do("rematch")
    assert "Luis wants a rematch" in ana.page()
    ana.do("rematch")
    assert ships_in(ana.page()) != ships_in(luis.page())
    ana.do("ready")
    luis.do("ready")
    assert status(ana.page()) == ["Luis's turn"]
    assert "Score: 1 to 0" in ana.page()
    assert ana.act("resign", at="0.0").status_code == 409


def test_a_look_back_at_a_match_changes_nothing_and_there_is_none_at_one_in_play(served):
    ana = against("easy", served.address)
    game = ana.link
    assert [ana.get(f"{game}/{n}").status_code for n in (0, 1, 2, 10**30)] == [404] * 4
    ana.do("resign")
    ana.link = f"{game}/1"
    assert ana.act("rematch").status_code == 409
    assert attribute("phase", ana.get(game).text) == "review"


def test_the_computer_opens_a_rematch(served):
    ana = against("easy", served.address)
    for verb in "resign", "rematch", "ready":
        ana.do(verb)
    scene = ana.scene_with("Your turn")
    assert status(scene)[1].startswith("Computer")
    assert "Score: 0 to 1" in scene


def test_the_computer_replies_even_if_its_process_is_lost(served):
    ana = against("hard", served.address)
    ana.fire(["A1"])
    ana.scene_with("Your turn")
    for child in psutil.Process(served.process.pid).children():
        child.kill()
    ana.fire(["A2"])
    assert attribute("moment", ana.scene_with("Your turn")) == "0.2"


def test_the_review_gives_each_shot_its_exact_chance(served):
    ana, luis = battle(served.address, ours=IN_ROWS, theirs=IN_ROWS)
    ana.fire(["A1"])
    luis.fire(["E5"])
    luis.do("resign")
    ana.do("step", to="1")
    scene = ana.scene_with("Too few shots to say who played better.")
    assert "It had 8.0%; E5 had 21.4%." in scene
    assert "It had 21.4%: a best shot." in scene


def test_two_people_with_one_name_are_told_apart(served):
    first, second = Visitor(served.address), Visitor(served.address)
    second.join(first.create(name="Ana"), "Ana")
    assert "<b>Ana (2)</b><small>you</small>" in second.page()
    assert "<b>Ana (1)</b>" in second.page()
