import sys
from pathlib import Path

import click
import pytest

from naval import read_layout
from naval.commands.advice import review
from naval.edge.storage.folder import Folder
from naval.edge.storage.memory import recall
from naval.edge.storage.record import Played, read_record
from naval.edge.storage.saves import read_save
from naval.edge.storage.settings import read_settings
from tests.naval.edge.support import EASY, battle, invoke, resealed, winning_shots
from tests.naval.support import LAYOUT, SHIPS
from tests.naval.tui.support import WINNING, Run

A_SHOT = ("b", "5", "enter")
WON = Played("easy", True, 17, False)


def games(data):
    return [game._replace(game="") for game in read_record(data.record).unwrap().games]


def test_a_game_that_was_left_is_offered_and_goes_on_as_it_was(sit, data):
    left = sit().press(*A_SHOT).leave()
    again = Run(data)
    assert again.state.phase == "offer"
    assert again.press("enter").leave().match == left.match


def test_only_games_that_have_begun_and_agree_with_the_options_are_offered(sit):
    sit(seed=2).leave()
    sit().press(*A_SHOT).leave()
    assert sit(seed=2).leave().phase == "battle"


def test_a_new_game_keeps_the_old_one_and_deleting_it_needs_a_yes(sit, data):
    sit().press(*A_SHOT).leave()
    sit().press("n", *A_SHOT).leave()
    assert len(Run(data).press("x", "n").leave().unfinished) == 2
    assert Run(data).press("x", "s", "x", "y").leave().phase == "placing"
    assert list(data.games.iterdir()) == []


def test_a_finished_game_is_counted_and_remembered_and_offered_no_more(sit, data):
    state = sit().press(*WINNING).leave()
    assert (games(data), len(state.record)) == ([WON], 1)
    assert recall(data.memory).unwrap() == state.memory == (LAYOUT,)
    assert list(data.games.iterdir()) == []


def test_a_hint_is_still_marked_after_a_resume(sit, data):
    sit().press("p").think().leave()
    sit().press("enter", *WINNING).leave()
    assert [game.hinted for game in games(data)] == [True]


def test_two_games_at_once_lose_nothing_and_cannot_take_each_others(sit, data):
    one = sit().press(*WINNING[:-1])
    other = sit()
    assert other.state.phase == "battle"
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
    if again.state.phase == "offer":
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
    run = sit(save="game.json", layout=None)
    assert len(run.state.match.player_shots) == 5
    run.press(*typed[5].strip(), "enter").leave()
    assert battle(*EASY, "--save", "game.json", stdin="".join(typed[6:])).exit_code == 0
    assert "17 hits in 17 shots" in invoke(review, "game.json").output


def test_hints_taken_in_the_line_game_are_marked_too(sit, data):
    battle(*EASY, "--hints", "--save", "game.json", stdin="")
    sit(save="game.json").press(*WINNING).leave()
    assert [game.hinted for game in games(data)] == [True]


def test_a_fleet_placed_by_hand_is_known_again_from_the_memory(data):
    run = Run(data, level="easy", seed=1).press("enter", *WINNING)
    assert run.leave().memory == (run.state.match.layout,)


def test_without_numba_it_starts_at_medium_and_says_why(data, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    state = Run(data).leave()
    assert state.sitting.level == "medium"
    assert "numba is missing" in str(state.note)
    with pytest.raises(click.ClickException, match="numba"):
        Run(data, level="expert")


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
    run = Run(Folder(Path("barcos.csv/data")), layout=LAYOUT, level="easy", seed=1)
    unsaved = str(run.press(*WINNING[:-1]).state.warning)
    uncounted = str(run.press("enter", *A_SHOT).state.warning)  # with keys typed ahead
    assert unsaved.startswith("The game is not being saved.")
    assert uncounted.startswith("The game is not in the record.")
    assert "cannot be written" in uncounted
    assert "another path" not in unsaved + uncounted
    assert uncounted in run.farewell()
    assert run.state.match.winner == "player"


def test_the_next_expert_knows_the_fleet_of_the_last_game(sit, data):
    sit().press(*WINNING).leave()
    match = Run(data, level="expert").press("enter").leave().match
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
    run = sit()
    assert run.state.note.problem.kind == kind
    note = run.press(*WINNING).leave().warning
    assert (note.message, note.problem.kind) == ("The game is not in the record.", kind)
    assert data.record.read_text() == contents


def test_the_fleet_is_written_as_a_ships_file(sit):
    run = sit(ships=None, layout=None).press("w", *"Quit 1x", "backspace", "enter")
    assert read_layout("Quit 1").unwrap() == run.press("enter").leave().match.layout


@pytest.mark.parametrize(("answer", "kept"), [("n", True), ("enter", True), ("s", False)])
def test_a_file_is_replaced_only_after_a_yes(sit, answer, kept):
    Path("mine").write_text("mine")
    sit().press("w", *"mine", "enter", answer).leave()
    assert Path("mine").read_text() == ("mine" if kept else SHIPS)


@pytest.mark.parametrize("name", ["./barcos.csv", "game.json", "data/record.json"])
def test_a_file_that_the_game_uses_is_never_written_over(sit, name):
    state = sit(save="game.json").press("w", *name, "enter").leave()
    assert (state.note.problem.kind, state.if_yes) == ("same_file", None)


def test_the_memory_stays_off_and_stores_nothing(sit, data):
    sit().press("t", "o").leave()
    state = sit().press(*WINNING).leave()
    assert (state.remembers, len(state.record), data.memory.exists()) == (False, 1, False)


def test_erasing_the_memory_needs_a_yes_and_spares_the_record(sit, data):
    run = sit().press(*WINNING, "t", "x", "n")
    assert run.state.memory == (LAYOUT,)
    state = run.press("x", "y").leave()
    assert (state.memory, len(state.record), data.memory.exists()) == ((), 1, False)


def test_the_level_rules_and_motion_are_remembered_but_a_seed_repeats_its_own_game(data):
    Run(data, level="easy").press("l", "9", "a", "i").leave()
    again = Run(data).leave()
    assert (again.sitting.level, again.sitting.rules, again.motion) == (
        "medium",
        {"named", "salvo"},
        False,
    )
    assert read_settings(data.settings).unwrap().lang == "es"
    seeded = Run(data, seed=1).leave()
    assert (seeded.sitting.level, seeded.sitting.rules) == ("medium", {"named"})
    assert Run(data).leave().sitting.level == "medium"


def test_a_first_game_is_at_medium_under_named_and_no_rules_can_be_chosen_for_good(data):
    first = Run(data)
    assert (first.state.sitting.level, first.state.sitting.rules) == ("medium", {"named"})
    first.press("6").leave()
    assert Run(data).state.sitting.rules == set()


def test_a_game_under_rules_is_resumed_under_them(sit):
    left = sit(layout=None, rules=None).press("8", "enter", *WINNING[:20]).leave()
    assert left.match.rules == {"named", "again"}
    assert sit(layout=None, rules=None).press("enter").leave().match == left.match


def test_a_resigned_game_is_a_loss_that_can_be_reviewed_and_is_counted_once(sit, data):
    resigned = sit().press(*A_SHOT, "r", "y").leave().match
    assert sit().press("t", "1").leave().phase == "battle"  # it would be lost
    assert Run(data).press("t", "1").leave().match == resigned
    assert [game.won for game in games(data)] == [False]


def test_a_save_that_was_resigned_is_over_and_the_next_game_leaves_it_alone(sit, tmp_path):
    save = tmp_path / "game.json"
    sit(save=str(save)).press(*A_SHOT, "r", "y").leave()
    resigned = save.read_bytes()
    again = sit(save=str(save))
    assert "already over" in str(again.state.note)
    again.press("r", "enter", *A_SHOT).leave()
    assert save.read_bytes() == resigned


def test_reviewing_a_recent_game_leaves_the_level_and_the_rules_as_they_were_chosen(sit, data):
    sit().press(*WINNING).leave()
    again = Run(data).press("l", "6", "t", "1", "n", "enter").leave().match
    assert (again.level, again.rules) == ("medium", {"named"})
