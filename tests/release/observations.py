"""What a user can see of Escuadra, as plain data, gathered through public names and commands.

`python -m tests.release.observations FOLDER` records the installed release. A recording never
changes: test_release.py holds today's code to it.
"""

import csv
import inspect
import json
import re
import shutil
import sys
from enum import EnumType
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from tests.release import calls, full_screen
from tests.release.calls import INPUTS
from tests.support import run

PACKAGES = ("fleet", "magnet", "naval")
SHOOTERS = ("random", "hunt", "parity", "density", "greedy", "master", "admiral")
LEVELS = ("easy", "medium", "hard", "expert")
HIDERS = ("uniform", "edges", "apart", "hard", "human")
COMMANDS = (
    "batalla_naval",
    "doble_nada",
    "fleet",
    "fleet campaign",
    "fleet plan",
    "magnet",
    "magnet doble_nada",
    "magnet region",
    "naval",
    "naval arena",
    "naval batalla_naval",
    "naval check",
    "naval grade",
    "naval hint",
    "naval play",
    "naval random",
    "naval replay",
    "naval review",
)
JSON_COMMANDS = (
    "fleet plan flota.csv --attacker Vader --json",
    "fleet plan flota.csv --attacker Vader --strategy ~weak|dangerous:100 --json",
    "magnet region --json --image /dev/null",
    "magnet region ele.csv --json --image /dev/null",
    "naval hint tiros.csv --json",
    "naval replay hunt --game 2 --seed 3 --layouts edges --json",
    "fleet campaign rebeldes.csv flotas.csv --json",
)
CSV_COMMANDS = ("naval arena hunt parity --games 4 --seed 3 --jobs 1",)
EVERY_CELL = [f"{row};{column}\n" for row in range(1, 11) for column in range(1, 11)]


def parameters(function):
    """Each parameter as [name, kind, default]; the default is None where there is none."""
    if isinstance(function, EnumType):  # its signature is Python's, and changes with the version
        return None
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in found
    ]


def members(kind):
    """The public members of a class, less those that come with a built-in base."""
    built_in = {*dir(tuple), *dir(str), *dir(Exception)}
    names = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())} - built_in
    return sorted(name for name in names if not name.startswith("_"))


def names(package):
    """Every public name and member, with its parameters if it can be called."""
    module = import_module(package)
    found = {}
    for name in module.__all__:
        value = getattr(module, name)
        found[name] = parameters(value)
        for member in members(value) if inspect.isclass(value) else ():
            found[f"{name}.{member}"] = parameters(getattr(value, member, None))
    return found


def flags(command):
    """Every flag in the command's help."""
    options = re.split("Options:|Opciones:", run(*command.split(), "--help").stdout)[-1]
    return re.findall(r"^  (?:-\w, )?(--[\w-]+)", options, re.M)


def printed_json(command):
    return json.loads(run(*command.split(), cwd=INPUTS).stdout)


def written_csv(command):
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        run(*command.split(), "--csv", path)
        return csv_rows(path)


def csv_rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def review_figures(name):
    """The review has no JSON or CSV: these are the cells and odds in its table."""
    lines = run("naval", "review", name, cwd=INPUTS).stdout.splitlines()
    rows = [line for line in lines if re.match(r" *\d+ +\d+;\d+", line)]
    return [re.findall(r"\d[\d;.]*", row) for row in rows]


def grade():
    """The JSON and the CSV for a program that does not compile, with the type of any prose."""
    if not shutil.which("gcc"):
        pytest.skip("naval grade needs gcc")
    with TemporaryDirectory() as folder:
        Path(folder, "batalla_naval.c").write_text("int main(void) {")
        done = run("naval", "grade", "batalla_naval.c", "--json", "--csv", "marks.csv", cwd=folder)
        (row,) = csv_rows(Path(folder, "marks.csv"))
    printed = json.loads(done.stdout)
    tests = [without_prose(test) for test in printed["tests"]]
    return {
        "exit_code": done.returncode,
        "json": without_prose(printed) | {"tests": tests},
        "csv": without_prose(row),
    }


def without_prose(record):
    prose = record.keys() & {"name", "output", "cause"}
    return record | {key: type(record[key]).__name__ for key in prose}


def shooter_games(name):
    """The shots of whole games, on layouts that `duel` draws."""
    from naval import SHOOTERS, duel

    seeds = range(4 if name == "admiral" else 25)  # admiral thinks for longer
    layouts = {seed: duel("random", "random", seed).layout for seed in seeds}
    return [sinking(layout, SHOOTERS[name], seed) for seed, layout in layouts.items()]


def sinking(layout, shooter, seed):
    from naval import answer

    rng = Random(seed)
    shots = ()
    while sum(shot.outcome == "H" for shot in shots) < 5:
        shots += (answer(layout, shots, shooter(shots, rng)),)
    return " ".join(map(str, shots))


def admiral_games():
    """Its shots after one remembered game, at that same layout and at another."""
    from naval import admiral_after, duel

    seen, unseen = (duel("random", "random", seed).layout for seed in (0, 1))
    return [sinking(layout, admiral_after([seen]), 0) for layout in (seen, unseen)]


def hidden_layouts(hider):
    from naval import replay

    return [str(replay("hunt", game, seed=3, layouts=hider).layout) for game in (1, 2, 3)]


def duel_shots(name):
    from naval import duel

    return " ".join(map(str, duel(name, "parity", 7).shots))


def arena_shots(layouts):
    from naval import tournament

    return tournament(["hunt", "master"], games=10, seed=3, layouts=layouts, jobs=1).shots


def seeded_fleet():
    from fleet import random_fleet

    return [repr(ship) for ship in random_fleet(8, seed=5)]


def random_ships():
    return run("naval", "random", "--seed", 11).stdout


def played(save, typed, *options):
    """The save and the report after typing these lines at batalla_naval."""
    report = save.with_name("report.txt")
    arguments = (INPUTS / "barcos.csv", report, "--save", save, *options)
    run("batalla_naval", *arguments, stdin="".join(typed))
    text = report.read_text(encoding="utf-8") if report.exists() else None
    return {"save": json.loads(save.read_bytes()), "report": text}


def level_game(level, seed):
    with TemporaryDirectory() as folder:
        return played(Path(folder, "save"), EVERY_CELL, "--level", level, "--seed", seed)


def level_games(level):
    seeds = ("1",) if level == "expert" else ("1", "2")
    return {seed: level_game(level, seed) for seed in seeds}


def resumed(release, name):
    """How a release's save goes on to its end, and what that leaves in its memory."""
    with TemporaryDirectory() as folder:
        save = Path(shutil.copy(release / name, folder))
        turns = len(json.loads(save.read_bytes())["shots"]) // 2
        if name != "mid_expert.json":
            return played(save, EVERY_CELL[turns:])
        memory = Path(shutil.copy(release / "memory.json", folder))
        game = played(save, EVERY_CELL[turns:], "--memory", memory)
        return game | {"memory": json.loads(memory.read_bytes())}


def resumed_on_full_screen(release):
    """The record and the memory, once `naval play` has finished the game left in its folder."""
    if sys.platform != "linux":
        pytest.skip("needs a pseudo-terminal, and XDG_DATA_HOME to move the data folder")
    with TemporaryDirectory() as home:
        folder = shutil.copytree(release / "escuadra", Path(home, "escuadra"))
        full_screen.play(Path(home), first="\r")
        return {name: full_screen.stored(folder / f"{name}.json") for name in ("record", "memory")}


# Each section of a recording: its observer, and what it observes if there is more than one thing.
SECTIONS = {
    "names": (names, PACKAGES),
    "calls": (calls.result, calls.CALLS),
    "flags": (flags, COMMANDS),
    "json": (printed_json, JSON_COMMANDS),
    "csv": (written_csv, CSV_COMMANDS),
    "review": (review_figures, ["tiros.csv"]),
    "grade": (grade, None),
    "shooters": (shooter_games, SHOOTERS),
    "admiral_after": (admiral_games, None),
    "duels": (duel_shots, SHOOTERS),
    "hiders": (hidden_layouts, HIDERS),
    "arena": (arena_shots, HIDERS),
    "levels": (level_games, LEVELS),
    "seeded_fleet": (seeded_fleet, None),
    "random_ships": (random_ships, None),
}


@cache
def observe(section, *subject):
    """As a recording would hold it. Releases that recorded the same thing share one look at it."""
    observer, _ = SECTIONS[section]
    return json.loads(json.dumps(observer(*subject)))


def whole(section):
    _, subjects = SECTIONS[section]
    if subjects is None:
        return observe(section)
    return {subject: observe(section, subject) for subject in subjects}


def store_files(release):
    """Leave games half played: two at batalla_naval, and one at `naval play`."""
    played(release / "mid_game.json", EVERY_CELL[:20], "--level", "hard", "--seed", 1)
    remembering = ("--memory", release / "memory.json")
    with TemporaryDirectory() as folder:
        played(Path(folder, "save"), EVERY_CELL, *remembering, "--seed", 1)
    played(release / "mid_expert.json", EVERY_CELL[:10], *remembering, "--seed", 2)
    full_screen.play(release, INPUTS / "barcos.csv", "--seed", 1)
    full_screen.play(release, INPUTS / "barcos.csv", turns=14)  # a seed would turn the memory off
    for lock in release.rglob("*.lock"):
        lock.unlink()


def record(release):
    release.mkdir()
    store_files(release)
    observed = {section: whole(section) for section in SECTIONS}
    observed["mid_expert"] = resumed(release, "mid_expert.json")
    observed["data_folder"] = resumed_on_full_screen(release)
    (release / "observed.json").write_text(json.dumps(observed, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
