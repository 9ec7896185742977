"""What a player may do and see, with no server."""

from dataclasses import replace

import pytest

from naval import parse_layout
from naval.sitting.match import enemy_fires
from naval.sitting.placing import placed
from naval.sitting.rules import rules_named
from naval.web.pages import jobs_of, page, part_of, scene_of
from naval.web.rooms import Action, Room, act
from tests.naval.web.support import player

OURS = parse_layout("1;1;E;5\n3;1;E;4\n5;1;E;3\n7;1;E;3\n9;1;E;2").unwrap()
# These two answer alike to SHOTS, which sink the first of its ships of 3, or the second.
ONE = parse_layout("1;1;E;5\n3;1;E;4\n5;1;E;3\n7;1;E;3\n9;1;E;2").unwrap()
OTHER = parse_layout("1;1;S;5\n7;6;E;4\n10;5;E;3\n7;1;E;3\n3;5;S;2").unwrap()
SHOTS = ["G1", "G2", "G3", "A1", "A10", "B10", "C10", "D10", "E10", "A9"]
REPLIES = ["I1", "I2", "A1", "J10", "I10", "H10", "G10", "F10", "E10", "D10"]


def after(room, side, verb, **fields):
    return act(room, side, Action(verb, room.moment(side), fields), seed=1).unwrap()


def battle(theirs=ONE, rules="named"):
    players = {"player": player("Ana", OURS), "enemy": player("Luis", theirs)}
    room = Room("link", rules_named(rules).unwrap(), players=players)
    return after(after(room, "player", "ready"), "enemy", "ready")


def against_computer(rules="named"):
    room = Room("link", rules_named(rules).unwrap(), "easy", {"player": player("Ana", OURS)})
    return after(room, "player", "ready")


def shown(room, side="player"):
    answers = {each: each.function(each.subject) for each in jobs_of(room)}
    scene, part = scene_of(room, side), part_of(room, side, answers)
    return page("game.html", scene=scene, part=part, notice="", address="", private=False)


def pages_of_a_game(room):
    while len(room.match.player_shots) < len(SHOTS):
        side = room.match.turn
        left = (SHOTS if side == "player" else REPLIES)[len(room.match.shots_by(side)) :]
        if side == "enemy" and room.level:
            room = replace(room, match=enemy_fires(room.match))
        else:
            room = after(room, side, "fire", cell=left[: room.match.due(side)])
        yield shown(room)
        if room.match.due("player") > len(SHOTS) - len(room.match.player_shots):
            break
    yield shown(after(room, "player", "resign"))


@pytest.mark.parametrize("rules", ["none", "named", "apart", "named again", "named salvo"])
def test_two_games_that_differ_only_in_the_other_layout_look_alike_until_the_end(rules):
    *one, revealed = pages_of_a_game(battle(ONE, rules))
    *other, revealed_too = pages_of_a_game(battle(OTHER, rules))
    assert one == other
    assert any("You sank" in each for each in one)
    assert revealed != revealed_too


def test_nor_does_a_page_depend_on_the_computers_layout_or_its_seed():
    room = after(against_computer(), "player", "hint")
    twin = replace(room, match=replace(room.match, enemy=OTHER, seed=room.match.seed + 1))
    assert 'aria-label="E5, 21%"' in shown(room)
    assert shown(room) == shown(twin)


def test_a_shot_that_is_posted_twice_is_fired_once_even_when_a_hit_fires_again():
    room = battle(rules="again")
    hit = after(room, "player", "fire", cell=["A1"])
    from_an_old_page = Action("fire", room.moment("player"), {"cell": ["J10"]})
    assert hit.match.turn == "player"
    assert act(hit, "player", from_an_old_page, seed=1).failure().kind == "stale"


@pytest.mark.parametrize(
    ("side", "verb", "fields", "kind"),
    [
        ("enemy", "fire", {"cell": ["A1"]}, "out_of_turn"),
        ("player", "fire", {"cell": ["A1", "A2"]}, "salvo_size"),
        ("player", "fire", {}, "salvo_size"),
        ("player", "fire", {"cell": ["K1"]}, "off_board"),
        ("player", "fire", {"cell": ["?"]}, "not_cell"),
        ("player", "hint", {}, "no_hints"),
        ("player", "shuffle", {}, "stale"),
        ("player", "rematch", {}, "stale"),
        ("player", "step", {"to": ["1"]}, "stale"),
    ],
)
def test_what_may_not_be_done_in_a_battle_is_refused(side, verb, fields, kind):
    assert act(battle(), side, Action(verb, "0.0", fields), seed=1).failure().kind == kind


def test_ships_are_dragged_and_tapped_and_must_lie_by_the_rules():
    room = Room("link", rules_named("apart").unwrap(), players={"player": player("Ana", OURS)})
    touching = after(room, "player", "place", **{"from": ["I2"], "to": ["H5"]})
    assert act(touching, "player", Action("ready", "0.0"), seed=1).failure().kind == "touching"
    assert "Two ships touch" in shown(touching)
    moved = after(touching, "player", "place", to=["E9"])
    turned = after(moved, "player", "place", to=["E8"])
    assert str(placed(turned.players["player"].placing).unwrap()).endswith("5;8;S;2")


def test_a_rematch_takes_both_swaps_who_starts_and_keeps_the_score():
    over = after(battle(), "enemy", "resign")
    asked = after(after(over, "enemy", "rematch"), "enemy", "rematch")
    assert "Luis wants a rematch" in shown(asked)
    again = after(after(after(asked, "player", "rematch"), "player", "ready"), "enemy", "ready")
    assert (again.match.turn, again.wins("player"), again.wins("enemy")) == ("enemy", 1, 0)
    assert again.match.layout not in (over.match.layout, again.match.enemy)
    assert act(again, "player", Action("resign", "0.0"), seed=1).failure().kind == "stale"


def test_the_computer_opens_a_rematch_and_the_expert_remembers_the_last_layout():
    room = Room("link", level="expert", players={"player": player("Ana", OURS)})
    for verb in "ready", "resign", "rematch", "ready":
        room = after(room, "player", verb)
    assert (room.match.turn, room.match.seen, room.wins("enemy")) == ("enemy", (OURS,), 1)


def test_the_review_gives_each_shot_its_exact_chance():
    room = after(after(battle(), "player", "fire", cell=["A1"]), "enemy", "fire", cell=["E5"])
    html = shown(after(after(room, "enemy", "resign"), "player", "step", to=["1"]))
    assert "It had 8.0%; E5 had 21.4%." in html
    assert "It had 21.4%: a best shot." in html
    assert "Played better: Luis." in html
    assert "Had more luck: Ana." in html


def test_two_people_with_one_name_are_told_apart():
    room = Room("link", players={"player": player("Ana", OURS), "enemy": player("Ana", ONE)})
    scene = scene_of(room, "enemy")
    assert (scene.me.name, scene.them.name) == ("Ana (2)", "Ana (1)")
