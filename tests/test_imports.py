"""The import rules: a pure core, a thin edge, three independent packages and a quick import."""

import ast
import subprocess
import sys
from importlib import import_module
from types import ModuleType

import pytest

from tests.support import ROOT

PACKAGES = ("fleet", "magnet", "naval")
EDGE = {
    "fleet": {"reading", "plots", "cli"},
    "magnet": {"formats", "reading", "words", "plots", "window", "cli"},
    "naval": {
        "reading",
        "saves",
        "words",
        "plugins",
        "opponents",
        "terminal",
        "arena",
        "plots",
        "cli",
    },
}
IMPURE = {
    "click",
    "rich",
    "matplotlib",
    "os",
    "pathlib",
    "time",
    "datetime",
    "subprocess",
    "joblib",
}
SOURCES = [
    path for name in (*PACKAGES, "escuadra_io") for path in sorted((ROOT / name).rglob("*.py"))
]


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "relative imports would hide from this test"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(ROOT)))
def test_no_package_imports_another_and_no_core_imports_an_edge(path):
    package, module, *_ = path.relative_to(ROOT).with_suffix("").parts
    tree = ast.parse(path.read_text(encoding="utf-8"))
    used = list(imports(tree))
    assert not {name[0] for name in used} & (set(PACKAGES) - {package})
    if package in EDGE and module not in {*EDGE[package], "__init__", "__main__"}:
        assert not {name[0] for name in used} & {*IMPURE, "escuadra_io"}
        assert not {name[1] for name in used if name[0] == package} & EDGE[package]
        assert not {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} & {
            "print",
            "open",
            "input",
        }


def test_importing_loads_nothing_heavy():
    code = "import sys, fleet.cli, magnet.cli, naval.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "naval.cli" in loaded
    assert not {"matplotlib", "numba", "scipy", "dask", "distributed", "joblib"} & set(loaded)


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_exports_its_documented_names_and_no_module_hides_one(name):
    package, page = import_module(name), (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    public = {
        n for n in dir(package) if n[0] != "_" and not isinstance(getattr(package, n), ModuleType)
    }
    assert public == set(package.__all__)
    assert not public & {path.stem for path in (ROOT / name).iterdir()}
    assert [each for each in public if f"`{each}" not in page] == []
