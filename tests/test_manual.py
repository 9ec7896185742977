"""The notebooks run, and what the manual points at exists. Its examples run as doctests."""

import doctest
import re
import shlex
import shutil
from pkgutil import resolve_name

import nbformat
import pytest
from nbclient import NotebookClient

from tests import reference
from tests.support import EXAMPLES, ROOT, run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "docs" / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_and_is_committed_with_its_outputs(path):
    def pictures(notebook):
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
        return sum("image/png" in output.get("data", ()) for output in outputs)

    notebook = nbformat.read(path, as_version=4)
    committed = pictures(notebook)
    assert pictures(NotebookClient(notebook, timeout=120).execute()) == committed > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_every_test_that_a_page_names_exists(page):
    text = page.read_text(encoding="utf-8")
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
    tests = "".join(
        path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py")
    )
    assert [name for name in re.findall(r"`(test_\w+)`", text) if f"def {name}(" not in tests] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_to_a_section_finds_its_heading(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
        return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]

    links = re.findall(r"\]\((?!http)([^)#]*)#([^)]+)", page.read_text("utf-8"))
    assert [to for name, to in links if to not in anchors(page.parent / (name or page.name))] == []


@pytest.mark.parametrize("page", [*PAGES, *NOTEBOOKS], ids=lambda page: page.name)
def test_an_example_imports_only_public_names(page):
    inner = r"(?:from|import) ((?:fleet|magnet|naval)\.\w+|escuadra_io)"
    assert re.findall(inner, page.read_text("utf-8")) == []


@pytest.mark.parametrize(
    ("heading", "package"),
    [("Batalla naval", "naval"), ("Star Wars", "fleet"), ("Doble o nada", "magnet")],
)
def test_the_code_that_a_requirement_names_exists(heading, package):
    page = (ROOT / "docs" / "requirements.md").read_text("utf-8")
    section = page.split(f"## {heading}")[1].split("## ")[0]
    column = " ".join(re.findall(r"^\|[^|]+\|([^|]+)\|", section, re.M))
    names = set(re.findall(r"`([\w.]+)`", column)) - {"batalla_naval", "doble_nada"}
    assert names
    for name in names:
        assert resolve_name(f"{package}.{name}") is not None


def test_the_reference_page_is_what_the_docstrings_say():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run make reference"


def test_the_ships_file_of_the_spanish_page_is_valid():
    ships = re.search(r"```csv\n(.*?)```", (ROOT / "docs" / "es.md").read_text("utf-8"), re.S)[1]
    assert run("naval", "check", "-", "--strict", stdin=ships).returncode == 0


CONSOLE = [
    pytest.param(command, shown, id=command)
    for page in PAGES
    for command, shown in re.findall(
        r"```console\n\$ (.*?)\n(.*?)```", page.read_text("utf-8"), re.S
    )
]


@pytest.mark.parametrize(("command", "shown"), CONSOLE)
def test_a_command_prints_what_the_manual_shows(tmp_path, command, shown):
    shutil.copytree(EXAMPLES, tmp_path / "docs" / "examples")
    printed = run(*shlex.split(command), cwd=tmp_path).stdout
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, printed, flags), printed


def test_the_manual_shows_a_real_screen(tmp_path):
    typed = "5;5\n4;6\n2;2\n4;7\n4;5\n3;6\n"
    game = (EXAMPLES / "barcos.csv", tmp_path / "report", "--seed", 1, "--level", "medium")
    page = (ROOT / "docs" / "naval.md").read_text("utf-8")
    shown = re.search(r"```text\n(.*?)\n```", page, re.S)[1]
    printed = run("batalla_naval", *game, stdin=typed).stdout
    assert " ".join(shown.split()) in " ".join(printed.split())
