import itertools
import re
import shutil
import subprocess

import pytest

from fleet import (
    TIE_FIGHTER,
    TIE_INTERCEPTOR,
    VADER,
    Fleet,
    attack,
    best_mission,
    dangerous,
    knockout,
    mission,
    total_durability,
    turbo,
    weak,
    worthwhile,
)
from tests.fleet.support import FOUR
from tests.support import ROOT

HASKELL = ROOT / "docs" / "StarWars.hs"
PAGE = (ROOT / "docs" / "haskell.md").read_text(encoding="utf-8")


def printed_by_python():
    """The Haskell's `main`, line by line."""
    five = [*FOUR, TIE_INTERCEPTOR]
    enemy = [*five, TIE_FIGHTER._replace(durability=100)]
    strategies = [weak, dangerous(100), dangerous(300), knockout, worthwhile]
    endless = Fleet.iterate(turbo, TIE_FIGHTER)
    for attacker, target in itertools.product(five, five):
        yield f"{attacker.name} ataca a {shown(attack(attacker, target))}"
    for attacker, strategy in itertools.product(five, strategies):
        yield summary(mission(attacker, strategy, enemy))
    for attacker in five:
        yield summary(best_mission(attacker, [weak, knockout], enemy))
    for infinite in (endless, Fleet.cycle(five)):
        yield from map(shown, mission(VADER, weak, infinite).take(7))


def shown(ship):
    return f"{ship.name} {ship.durability} {ship.shield} {ship.attack}"


def summary(fleet):
    durabilities = ",".join(str(ship.durability) for ship in fleet)
    return f"[{durabilities}] total {total_durability(fleet)}"


@pytest.mark.skipif(not shutil.which("runghc"), reason="runghc is not installed")
def test_the_haskell_and_the_python_print_the_same():
    printed = subprocess.check_output(["runghc", HASKELL], text=True, timeout=120)
    assert printed.splitlines() == list(printed_by_python())


@pytest.mark.skipif(not shutil.which("ghci"), reason="ghci is not installed")
def test_ghci_gives_the_answer_of_each_row_of_the_table():
    rows = re.findall(r"^ghci> (.*)\n(?:>>> .*\n)+(.*)", PAGE, re.M)
    shared = [(line, answer) for line, answer in rows if "  -- " not in line]
    typed = "\n".join(line for line, _ in shared)
    command = ["ghci", "-v0", "-ignore-dot-ghci", HASKELL]
    printed = subprocess.check_output(command, input=typed, text=True, timeout=120)
    answers = [answer.replace(", ", ",").replace("'", '"') for _, answer in shared if answer]
    assert printed.splitlines() == answers != []


def quotes(language):
    """The paragraphs of the page's blocks of code in this language."""
    blocks = re.findall(rf"```{language}\n(.*?)\n```", PAGE, re.S)
    return [paragraph for block in blocks for paragraph in re.split(r"\n\n(?=\S)", block)]


def misquoted(language, source):
    assert quotes(language)
    return [quote for quote in quotes(language) if f"\n{quote}\n" not in source]


def test_the_page_quotes_the_haskell_as_it_is():
    assert misquoted("haskell", HASKELL.read_text(encoding="utf-8")) == []


def test_the_page_quotes_the_python_as_it_is_but_for_docstrings():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "fleet").glob("*.py"))
    assert misquoted("python", re.sub(r'(?s) +""".*?"""\n+', "", source)) == []
