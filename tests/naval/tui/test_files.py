import sys
from pathlib import Path

import click
import pytest

from naval import read_layout
from naval.commands.advice import review
from naval.edge.storage.folder import Folder
from naval.edge.storage.memory import recall
from naval.edge.storage.record import read_record
from naval.edge.storage.saves import read_save
from naval.edge.storage.settings import read_settings
from naval.sitting.placing import Placing
from naval.sitting.state import Battle, Offer, Played
from tests.naval.edge.support import EASY, battle, invoke, resealed, winning_shots
from tests.naval.support import LAYOUT, SHIPS
from tests.naval.tui.support import WINNING, Sitting

A_SHOT = ("b", "5", "enter")
WON = Played("easy", True, 17, False)


def games(data):
    return list(read_record(data.record).unwrap().games)


def test_a_game_that_was_left_is_offered_and_goes_on_as_it_was(sit, data):
    left = sit().press(*A_SHOT).leave()
    again = Sitting(data)
    assert isinstance(again.state.phase, Offer)
    assert again.press("enter").leave().match == left.match


def test_only_games_that_have_begun_and_agree_with_the_options_are_offered(sit):
    sit(seed=2).leave()
    sit().press(*A_SHOT).leave()
    assert isinstance(sit(seed=2).leave().phase, Battle)


def test_a_new_game_keeps_the_old_one_and_deleting_it_needs_a_yes(sit, data):
    sit().press(*A_SHOT).leave()
    sit().press("n", *A_SHOT).leave()
    assert len(Sitting(data).press("x", "n").leave().phase.games) == 2
    assert isinstance(Sitting(data).press("x", "s", "x", "y").leave().phase, Placing)
    assert list(data.games.iterdir()) == []


def test_a_finished_game_is_counted_and_remembered_and_offered_no_more(sit, data):
    state = sit().press(*WINNING).leave()
    assert games(data) == list(state.record) == [WON]
    assert recall(data.memory).unwrap() == state.seen == (LAYOUT,)
    assert list(data.games.iterdir()) == []


def test_a_hint_is_still_marked_after_a_resume(sit, data):
    sit().press("p").think().leave()
    sit().press("enter", *WINNING).leave()
    assert [game.hinted for game in games(data)] == [True]


def test_two_games_at_once_lose_nothing_and_cannot_take_each_others(sit, data):
    one = sit().press(*WINNING[:-1])
    other = sit()
    assert isinstance(other.state.phase, Battle)
    other.press(*WINNING[:-1])
    one.press("enter")
    other.press("enter")
    assert games(data) == [WON, WON]
    assert len(recall(data.memory).unwrap()) == 2


def test_a_game_offered_twice_goes_to_the_first_that_takes_it(sit):
    sit().press(*A_SHOT).leave()
    one, other = sit(), sit()
    one.press("enter")
    assert other.press("enter").state.note.problem.kind == "in_use"
    assert other.state.match.shots == ()


class Killed(BaseException):
    pass


@pytest.mark.parametrize("save", [None, "game.json"])
@pytest.mark.parametrize("writes", range(3))
def test_a_kill_between_any_two_writes_of_the_end_counts_the_game_once(
    sit, data, monkeypatch, save, writes
):
    first = sit(save=save).press(*WINNING[:-1])
    allowed = iter(range(writes))

    def dying(write):
        def attempt(*args):
            if next(allowed, None) is None:
                raise Killed
            return write(*args)

        return attempt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", dying(Path.replace))  # the last step of every write
        with pytest.raises(Killed):
            first.press("enter")
    first.leave()
    again = sit(save=save)
    if isinstance(again.state.phase, Offer):
        again.press("enter")
    again.press(*WINNING[-4:]).leave()
    assert games(data) == [WON]
    assert recall(data.memory).unwrap() == (LAYOUT,)


def test_the_same_game_played_again_in_the_same_file_counts_again(sit, data):
    for _ in range(2):
        sit(save="game.json").press(*WINNING).leave()
        Path("game.json").unlink()
    assert games(data) == [WON, WON]


def test_a_save_passes_to_the_line_game_and_back(sit):
    typed = winning_shots("easy")
    battle(*EASY, "--save", "game.json", stdin="".join(typed[:5]))
    sitting = sit(save="game.json", layout=None)
    assert len(sitting.state.match.player_shots) == 5
    sitting.press(*typed[5].strip(), "enter").leave()
    assert battle(*EASY, "--save", "game.json", stdin="".join(typed[6:])).exit_code == 0
    assert "17 hits in 17 shots" in invoke(review, "game.json").output


def test_hints_taken_in_the_line_game_are_marked_too(sit, data):
    battle(*EASY, "--hints", "--save", "game.json", stdin="")
    sit(save="game.json").press(*WINNING).leave()
    assert [game.hinted for game in games(data)] == [True]


def test_a_fleet_placed_by_hand_is_known_again_from_the_memory(data):
    sitting = Sitting(data, level="easy", seed=1).press("enter", *WINNING)
    assert sitting.leave().seen == (sitting.state.match.layout,)


def test_without_numba_it_starts_at_medium_and_says_why(data, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    state = Sitting(data).leave()
    assert state.level == "medium"
    assert "numba is missing" in str(state.note)
    with pytest.raises(click.ClickException, match="numba"):
        Sitting(data, level="hard")


def test_a_rematch_leaves_the_finished_save_as_it_is(sit, data):
    sit(save="game.json").press(*WINNING, "r", "enter", *A_SHOT).leave()
    assert read_save("game.json").unwrap().winner == "player"
    assert len(data.saves()) == 1


@pytest.mark.parametrize(
    ("save", "cause"),
    [
        ("barcos.csv", "same file"),
        ("notes", "damaged"),
        ("held", "another game"),
        ("a/b", "written"),
    ],
)
def test_a_save_that_cannot_be_used_is_refused_before_the_game(sit, save, cause):
    Path("notes").write_text("mine")
    other = sit(save="held")
    with pytest.raises(click.ClickException, match=cause):
        sit(save=save)
    other.leave()
    assert Path("notes").read_text() == "mine"


def test_a_damaged_game_is_named_and_left_as_it_is(sit, data):
    (data.games / "old.json").write_text("{")
    assert sit().leave().note.problem.kind == "damaged_save"
    assert (data.games / "old.json").read_text() == "{"


def test_a_folder_that_cannot_be_written_costs_only_the_record_and_says_so(data):
    sitting = Sitting(Folder(Path("barcos.csv/data")), layout=LAYOUT, level="easy", seed=1)
    unsaved = str(sitting.press(*WINNING[:-1]).state.warning)
    uncounted = str(sitting.press("enter", *A_SHOT).state.warning)  # with keys typed ahead
    assert unsaved.startswith("The game is not being saved.")
    assert uncounted.startswith("The game is not in the record.")
    assert "cannot be written" in uncounted
    assert "another path" not in unsaved + uncounted
    assert uncounted in sitting.farewell()
    assert sitting.state.match.winner == "player"


def test_the_next_expert_knows_the_fleet_of_the_last_game(sit, data):
    sit().press(*WINNING).leave()
    match = Sitting(data, level="expert").press("enter").leave().match
    assert (match.level, match.seen) == ("expert", (LAYOUT,))


RECORD = (Path(__file__).parents[1] / "edge" / "storage" / "record_format_1.json").read_text()


@pytest.mark.parametrize(
    ("contents", "kind"),
    [
        (RECORD[:60], "damaged_record"),
        (RECORD.replace("true", "false"), "damaged_record"),
        (resealed(RECORD, games=[{"level": 3}]), "damaged_record"),
        (resealed(RECORD, version=99), "newer_record"),
        ("{}", "not_record"),
    ],
    ids=["cut", "edited", "misshapen", "newer", "foreign"],
)
def test_a_record_that_cannot_be_trusted_is_named_and_left_as_it_is(sit, data, contents, kind):
    data.record.write_text(contents)
    sitting = sit()
    assert sitting.state.note.problem.kind == kind
    note = sitting.press(*WINNING).leave().warning
    assert (note.message, note.problem.kind) == ("The game is not in the record.", kind)
    assert data.record.read_text() == contents


def test_the_fleet_is_written_as_a_ships_file(sit):
    sitting = sit(ships=None, layout=None).press("w", *"Quit 1x", "backspace", "enter")
    assert read_layout("Quit 1").unwrap() == sitting.press("enter").leave().match.layout


@pytest.mark.parametrize(("answer", "kept"), [("n", True), ("enter", True), ("s", False)])
def test_a_file_is_replaced_only_after_a_yes(sit, answer, kept):
    Path("mine").write_text("mine")
    sit().press("w", *"mine", "enter", answer).leave()
    assert Path("mine").read_text() == ("mine" if kept else SHIPS)


@pytest.mark.parametrize("name", ["./barcos.csv", "game.json", "data/record.json"])
def test_a_file_that_the_game_uses_is_never_written_over(sit, name):
    state = sit(save="game.json").press("w", *name, "enter").leave()
    assert (state.note.problem.kind, state.question) == ("same_file", None)


def test_the_memory_stays_off_and_stores_nothing(sit, data):
    sit().press("t", "o").leave()
    state = sit().press(*WINNING).leave()
    assert (state.remembers, len(state.record), data.memory.exists()) == (False, 1, False)


def test_erasing_the_memory_needs_a_yes_and_spares_the_record(sit, data):
    sitting = sit().press(*WINNING, "t", "x", "n")
    assert sitting.state.seen == (LAYOUT,)
    state = sitting.press("x", "y").leave()
    assert (state.seen, len(state.record), data.memory.exists()) == ((), 1, False)


def test_the_level_rules_and_motion_are_remembered_but_a_seed_repeats_its_own_game(data):
    Sitting(data, level="easy").press("l", "6", "9", "a", "i").leave()
    again = Sitting(data).leave()
    assert (again.level, again.rules, again.motion) == ("medium", {"named", "salvo"}, False)
    assert read_settings(data.settings).unwrap().lang == "es"
    seeded = Sitting(data, seed=1).leave()
    assert (seeded.level, seeded.rules) == ("expert", set())
    assert Sitting(data).leave().level == "medium"


def test_a_game_under_rules_is_resumed_under_them(sit):
    left = sit(layout=None).press("6", "8", "enter", *WINNING[:20]).leave()
    assert left.match.rules == {"named", "again"}
    assert sit(layout=None).press("enter").leave().match == left.match


def test_a_resigned_game_is_a_loss_that_can_be_reviewed_and_is_counted_once(sit, data):
    resigned = sit().press(*A_SHOT, "r", "y").leave().match
    assert isinstance(sit().press("t", "1").leave().phase, Battle)  # it would be lost
    assert Sitting(data).press("t", "1").leave().match == resigned
    assert [game.won for game in games(data)] == [False]


def test_a_save_that_was_resigned_is_over_and_the_next_game_leaves_it_alone(sit, tmp_path):
    save = tmp_path / "game.json"
    sit(save=str(save)).press(*A_SHOT, "r", "y").leave()
    resigned = save.read_bytes()
    again = sit(save=str(save))
    assert "already over" in str(again.state.note)
    again.press("r", "enter", *A_SHOT).leave()
    assert save.read_bytes() == resigned
