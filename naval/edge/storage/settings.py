"""What the player last chose on the full screen, for its next start."""

from pathlib import Path
from typing import Any, NamedTuple

from returns.result import Result

from escuadra_io.problems import Problem
from escuadra_io.words import LANGUAGES, N_
from naval.edge.storage.files import Contents, Done, Format, store, under_lock
from naval.players.levels import LEVELS
from naval.sitting.rules import FIRST_RULES, Rules, in_order

_SETTINGS = Format(
    "settings",
    newest=1,
    if_foreign=N_("is not a file of settings and was left as it is; move it away to start one"),
    if_damaged=N_("the settings are damaged ({part}) and were left as they are; move them away"),
)


class Settings(NamedTuple):
    """None is a choice that was never made."""

    lang: str | None = None
    level: str | None = None
    rules: Rules = FIRST_RULES
    motion: bool = True


def read_settings(path: Path) -> Result[Settings, Problem]:
    """The settings, which are the usual ones if there is no file."""
    return _SETTINGS.load(path, _settings, Settings())


def change_settings(path: Path, **choices: Any) -> Done:
    """Store these fields of Settings, and leave the others as another game may have set them."""

    def write(old: Settings) -> Done:
        new = old._replace(**choices)
        return store(path, _SETTINGS.sealed(new._asdict() | {"rules": in_order(new.rules)}))

    return under_lock(path, lambda: read_settings(path).bind(write))


def _settings(contents: Contents) -> Result[Settings, Problem]:
    """A language or a level that this release lacks counts as never chosen."""
    lang = next((each for each in LANGUAGES if each == contents.get("lang")), None)
    level = next((each for each in LEVELS if each == contents.get("level")), None)
    motion = contents.get("motion") is not False
    return _SETTINGS.rules(contents).map(lambda rules: Settings(lang, level, rules, motion))
