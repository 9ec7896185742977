"""What worked in a release still works, and a seed gives the same game."""

import json
from pathlib import Path

import pytest

from tests.release import observations as now
from tests.release.calls import HELD_BY_CALLS

HERE = Path(__file__).parent
THEN = {
    release: json.loads((HERE / release / "observed.json").read_bytes())
    for release in ("0b1dbb0", "01086e6")
}
NAMES = [
    (release, package, name)
    for release, recording in THEN.items()
    for package, names in recording["names"].items()
    for name in names
]


def having(section):
    return [release for release, recording in THEN.items() if section in recording]


def recorded(*sections):
    """A case for each thing that each release recorded in these sections."""
    for section in sections:
        _, subjects = now.SECTIONS[section]
        for release in having(section):
            old = THEN[release][section]
            if subjects is None:
                yield pytest.param([section], old, id=f"{release}-{section}")
                continue
            for subject, value in old.items():
                yield pytest.param([section, subject], value, id=f"{release}-{section}-{subject}")


def assert_keeps(new, old, place="result"):
    """All that was there is there still. Only keys may be added."""
    match old:
        case dict():
            for key, value in old.items():
                assert key in new, place
                assert_keeps(new[key], value, f"{place}[{key!r}]")
        case list():
            assert isinstance(new, list), place
            assert len(new) == len(old), place
            for index, value in enumerate(old):
                assert_keeps(new[index], value, f"{place}[{index}]")
        case float():
            # A margin holds Student's t, which scipy 1.14 knows to ten digits.
            digits = 10 if place.endswith("['margin']") else 12
            assert new == pytest.approx(old, abs=1e-12, rel=10**-digits, nan_ok=True), place
        case _:
            assert new == old, place


@pytest.mark.parametrize(("release", "package", "name"), NAMES)
def test_a_public_name_takes_every_call_that_it_took(release, package, name):
    names = now.observe("names", package)
    assert name in names
    old = THEN[release]["names"][package][name]
    if old is None or (package == "fleet" and name in HELD_BY_CALLS):
        return
    new = names[name]
    by_name = {each[0]: each for each in new}
    for place, (parameter, kind, default) in enumerate(old):
        assert by_name[parameter][1] == kind
        assert kind == "KEYWORD_ONLY" or new[place][0] == parameter
        assert default is None or by_name[parameter][2] == default
    added = [each for each in new if each[0] not in [parameter for parameter, *_ in old]]
    assert all(default is not None or kind.startswith("VAR_") for _, kind, default in added)


@pytest.mark.parametrize(("what", "old"), list(recorded("flags")))
def test_a_command_keeps_its_flags(what, old):
    assert set(now.observe(*what)) >= set(old)


@pytest.mark.parametrize(("what", "old"), list(recorded("calls", "json", "csv", "review", "grade")))
def test_a_call_or_command_gives_all_that_it_gave(what, old):
    assert_keeps(now.observe(*what), old)


@pytest.mark.parametrize(
    ("what", "old"), list(recorded("shooters", "admiral_after", "duels", "arena", "levels"))
)
def test_a_seed_plays_the_same_game(what, old):
    assert now.observe(*what) == old


@pytest.mark.parametrize(("what", "old"), list(recorded("hiders", "seeded_fleet", "random_ships")))
def test_a_seed_draws_the_same_ships(what, old):
    assert now.observe(*what) == old


@pytest.mark.parametrize("release", THEN)
def test_a_save_in_mid_game_goes_on_to_the_same_end(release):
    assert now.resumed(HERE / release, "mid_game.json") == THEN[release]["levels"]["hard"]["1"]


@pytest.mark.parametrize("release", having("mid_expert"))
def test_a_save_against_expert_goes_on_with_its_memory(release):
    assert now.resumed(HERE / release, "mid_expert.json") == THEN[release]["mid_expert"]


@pytest.mark.parametrize("release", having("data_folder"))
def test_naval_play_goes_on_from_the_folder_that_it_left(release):
    assert now.resumed_on_full_screen(HERE / release) == THEN[release]["data_folder"]
