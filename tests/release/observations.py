"""What a user can see of Escuadra, as plain data, gathered through public names and commands.

`python -m tests.release.observations FOLDER` records the installed release. A recording never
changes: test_release.py holds today's code to it.
"""

import inspect
import json
import re
import sys
from enum import EnumType
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.support import run

INPUTS = Path(__file__).with_name("inputs")
PACKAGES = ("fleet", "magnet", "naval")
SHOOTERS = ("random", "hunt", "parity", "density", "greedy", "master")
LEVELS = ("easy", "medium", "hard")
HIDERS = ("uniform", "edges", "apart", "hard")
COMMANDS = (
    "batalla_naval",
    "doble_nada",
    "fleet plan",
    "magnet region",
    "naval arena",
    "naval check",
    "naval hint",
    "naval random",
    "naval review",
)
JSON_COMMANDS = (
    "fleet plan flota.csv --attacker Vader --json",
    "fleet plan flota.csv --attacker Vader --strategy ~weak|dangerous:100 --json",
    "magnet region --json --image /dev/null",
    "magnet region ele.csv --json --image /dev/null",
    "naval hint tiros.csv --json",
)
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
    options = run(*command.split(), "--help").stdout.partition("Options:")[2]
    return re.findall(r"^  (?:-\w, )?(--[\w-]+)", options, re.M)


def printed_json(command):
    return json.loads(run(*command.split(), cwd=INPUTS).stdout)


def shooter_games(name):
    """The shots of whole games, on layouts that `duel` draws."""
    from naval import SHOOTERS, answer, duel

    def game(seed):
        layout = duel("random", "random", seed).layout
        rng = Random(seed)
        shots = ()
        while sum(shot.outcome == "H" for shot in shots) < 5:
            shots += (answer(layout, shots, SHOOTERS[name](shots, rng)),)
        return " ".join(map(str, shots))

    return [game(seed) for seed in range(25)]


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


def record(folder):
    observed = {
        "names": {package: names(package) for package in PACKAGES},
        "flags": {command: flags(command) for command in COMMANDS},
        "json": {command: printed_json(command) for command in JSON_COMMANDS},
        "shooters": {name: shooter_games(name) for name in SHOOTERS},
        "duels": {name: duel_shots(name) for name in SHOOTERS},
        "arena": {layouts: arena_shots(layouts) for layouts in HIDERS},
        "levels": {level: {seed: level_game(level, seed) for seed in (1, 2)} for level in LEVELS},
        "seeded_fleet": seeded_fleet(),
        "random_ships": random_ships(),
    }
    folder.mkdir()
    (folder / "observed.json").write_text(json.dumps(observed, indent=1) + "\n", encoding="utf-8")
    played(folder / "mid_game.json", EVERY_CELL[:20], "--level", "hard", "--seed", 1)


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
