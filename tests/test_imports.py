"""A package imports quickly and exports on purpose. import-linter holds the direction."""

import ast
import pkgutil
import subprocess
import sys
from importlib import import_module
from types import ModuleType

import pytest

from tests.support import ROOT

PACKAGES = ("fleet", "magnet", "naval")
EDGES = {"edge", "commands", "terminal", "tui", "web", "arena", "grader"}


def test_only_an_edge_prints_or_opens_a_file():
    sources = [path for name in (*PACKAGES, "escuadra_io") for path in (ROOT / name).rglob("*.py")]
    for path in (path for path in sources if EDGES.isdisjoint(path.relative_to(ROOT).parts)):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        assert not names & {"print", "open", "input"}, path


def test_importing_loads_nothing_heavy():
    code = "import sys, fleet.edge.cli, magnet.edge.cli, naval.commands.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "naval.commands.cli" in loaded
    heavy = {"matplotlib", "numba", "scipy", "dask", "distributed", "textual", "starlette"}
    assert not heavy & set(loaded)


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_exports_its_documented_names_and_no_module_hides_one(name):
    package = import_module(name)
    for module in pkgutil.iter_modules(package.__path__):
        import_module(f"{name}.{module.name}")
    page = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    public = {
        n for n in dir(package) if n[0] != "_" and not isinstance(getattr(package, n), ModuleType)
    }
    assert public == set(package.__all__)
    assert [each for each in public if f"`{each}" not in page] == []
