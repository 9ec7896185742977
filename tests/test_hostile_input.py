"""Any bytes give a value or a clear error, and a failing output loses nothing."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Failure, Success

from escuadra_io.words import LANGUAGES, speaking
from fleet import read_fleet
from fleet.edge.cli import fleet
from fleet.edge.names import parse_strategy
from magnet import read_polygon
from magnet.edge.cli import magnet
from magnet.edge.formats.typed import parse_point
from naval import read_layout
from naval.commands.cli import naval
from naval.edge.histories import parse_history
from naval.edge.reading import parse_cell
from naval.edge.storage.files import checksum
from naval.edge.storage.saves import parse_save
from tests.magnet.test_reading import KML_TRIANGLE
from tests.naval.support import EVERY_CELL
from tests.support import EXAMPLES, ROOT, linux_only, run, script

SAVE = (ROOT / "tests/naval/save_format_1.json").read_bytes()
WKT = b"MULTIPOLYGON (((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2)), ((7 7, 8 7, 8 8)))"
GEOJSON = b'{"features": [{"geometry": {"type": "Polygon", "coordinates": [[[0,0],[4,0],[0,3]]]}}]}'


def as_text(parse):
    """For a reader that only a command reaches, which would be too slow to run for each case."""
    return lambda path: parse(path.read_bytes().decode(errors="replace"))


READERS = {
    "ships": (read_layout, (EXAMPLES / "barcos.csv").read_bytes()),
    "shots": (as_text(parse_history), (EXAMPLES / "tiros.csv").read_bytes()),
    "lettered shots": (as_text(parse_history), b"casilla;resultado;barco\nB5;T\nB6;H;B5-B6\n"),
    "save": (as_text(parse_save), SAVE),
    "typed shot": (as_text(parse_cell), b"3;2"),
    "fleet": (read_fleet, (EXAMPLES / "flota.csv").read_bytes()),
    "strategy": (as_text(parse_strategy), b"weak & ~dangerous(100) | knockout"),
    "table": (read_polygon, (EXAMPLES / "ele.csv").read_bytes()),
    "script": (read_polygon, (EXAMPLES / "dobleNada.m").read_bytes()),
    "wkt": (read_polygon, WKT),
    "repaired wkt": (lambda path: read_polygon(path, repair=True), WKT),
    "geojson": (read_polygon, GEOJSON),
    "kml": (read_polygon, KML_TRIANGLE.encode()),
    "typed point": (as_text(parse_point), b"(1/3, -0.5)"),
}
PIECES = [
    *"\"';,\t \n\r()[]{}-+./e0159\0²٣",
    "1e308",
    "1e-308",
    "9" * 60,
    "null",
    "sep=",
    "EMPTY",
    "\ufeff",
]
edits = st.tuples(
    st.integers(0, 999),
    st.integers(0, 6),
    st.binary(max_size=3) | st.sampled_from(PIECES).map(str.encode),
)


def assert_clear(result):
    assert isinstance(result, Success | Failure)
    if isinstance(result, Failure):
        for lang in LANGUAGES:
            with speaking(lang):
                message = str(result.failure())
            assert message.isprintable()
            assert 10 < len(message) < 700


@pytest.mark.filterwarnings("ignore:.*warning. ", "ignore:.*is not Unicode")
@pytest.mark.parametrize("reader", READERS)
@given(noise=st.none() | st.binary(), changes=st.lists(edits, max_size=4))
def test_any_bytes_give_a_value_or_a_clear_error(tmp_path_factory, reader, noise, changes):
    read, data = READERS[reader]
    data = data if changes or noise is None else noise
    for place, length, insert in changes:
        at = place % (len(data) + 1)
        data = data[:at] + insert + data[at + length :]
    path = tmp_path_factory.getbasetemp() / "any bytes"
    path.write_bytes(data)
    assert_clear(read(path))


@given(
    st.sampled_from(list(json.loads(SAVE))),
    st.recursive(st.none() | st.integers() | st.text("1;AE5\n"), st.lists, max_leaves=6),
)
def test_a_save_with_any_value_in_any_field_is_opened_or_refused(field, value):
    contents = json.loads(SAVE) | {field: value}
    del contents["checksum"]
    assert_clear(parse_save(json.dumps(contents | {"checksum": checksum(contents)})))


@pytest.mark.parametrize(
    ("group", "args"),
    [
        (naval, ["arena", "random", "--games", "1", "--jobs", "1", "--csv"]),
        (fleet, ["plan", str(EXAMPLES / "flota.csv"), "--attacker", "Vader", "--out"]),
    ],
)
def test_no_output_replaces_a_saved_game(tmp_path, group, args):
    save = tmp_path / "partida.json"
    save.write_bytes(SAVE)
    done = CliRunner().invoke(group, [*args, str(save)])
    assert (done.exit_code, save.read_bytes()) == (1, SAVE)
    assert "holds a saved game" in done.stderr


def capped(limit, size):
    import resource

    return lambda: resource.setrlimit(getattr(resource, limit), (size, size))


GIGABYTE = 10**9
KML_RING = "<kml><Polygon><outerBoundaryIs><LinearRing><coordinates>"
WIDE_HEADER = "x;y" + "".join(f";c{n}" for n in range(98))
PAST_A_LIMIT = [
    ("naval check", lambda: "1e999999999;1;E;5", "limit of 50 digits"),
    ("naval review", lambda: "[" * 500_000, "damaged"),
    ("naval hint", lambda: "1;1;A\n" * 200_000, "limit of 1 MB"),
    ("fleet plan --attacker Vader", lambda: "x" * 20_000, "limit of 10,000 characters"),
    ("fleet plan --attacker Vader", lambda: "a;1;1;1;turbo\n" * 720_000, "limit of 10 MB"),
    (
        "fleet plan --attacker Vader",
        lambda: "".join(f"a;1;1;1;attack {n}\n" for n in range(20_001)),
        "20,000 different powers",
    ),
    ("magnet region", lambda: "[" * 40 + "]" * 40, "32 levels"),
    ("magnet region", lambda: "[" * 20_000_001, "limit of 20 MB"),
    ("magnet region", lambda: "[" * 2_000_001, "2,000,000"),
    ("magnet region", lambda: KML_RING + "1 " * 2_000_001, "2,000,000"),
    ("magnet region", lambda: "".join(f"{n};1\n" for n in range(200_001)), "200,000"),
    ("magnet region", lambda: WIDE_HEADER + "\n1;1" * 21_000, "20,000 rows"),
    ("magnet region", lambda: "(0, 0) (4, 0) (0, 3)" + "\nx" * 201_000, "200,000"),
    ("magnet region", lambda: "x = [1 2 3];\n" * 130_000, "500,000 words"),
    ("magnet region", lambda: f"POLYGON (({'1 2,' * 300_000}0 0))", "200,000"),
]


@pytest.mark.parametrize(("command", "content", "words"), PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, command, content, words):
    """bench_limits.py runs the same under a cap of 1 GB."""
    monkeypatch.chdir(tmp_path)
    Path("file").write_text(content())
    name, *args = command.split()
    group = {"naval": naval, "fleet": fleet, "magnet": magnet}[name]
    done = CliRunner().invoke(group, [*args, "file", "--lang", "en"])
    assert done.exit_code == 1
    assert words in done.stderr


@linux_only
@pytest.mark.parametrize(
    "command",
    [
        "batalla_naval {examples}/barcos.csv r",
        "doble_nada",
        "naval hint -",
        "naval check /dev/zero",
    ],
)
def test_input_with_no_end_is_refused(tmp_path, command):
    name, *args = (word.format(examples=EXAMPLES) for word in command.split())
    with Path("/dev/zero").open("rb") as endless:
        options = {"cwd": tmp_path, "preexec_fn": capped("RLIMIT_AS", GIGABYTE), "timeout": 60}
        done = subprocess.run([script(name), *args], stdin=endless, capture_output=True, **options)
    assert done.returncode == 1
    assert b"mit" in done.stderr  # limit, or límite
    assert b"Traceback" not in done.stderr


WRITERS = [
    "batalla_naval {examples}/barcos.csv old --level easy",
    "fleet plan {examples}/flota.csv --attacker Vader --out old",
    "doble_nada --point 1,1 --image old",
    "naval arena hunt --games 9 --jobs 1 --csv old",
]


@linux_only
@pytest.mark.parametrize("command", WRITERS)
def test_a_disk_that_fills_up_leaves_the_old_file_whole(tmp_path, command):
    (tmp_path / "old").write_text("old")
    words = (word.format(examples=EXAMPLES) for word in command.split())
    done = run(*words, stdin=EVERY_CELL, cwd=tmp_path, preexec_fn=capped("RLIMIT_FSIZE", 20))
    assert done.returncode == 1
    assert "Error: old: " in done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old", "old")]


@linux_only
@pytest.mark.parametrize("command", [*WRITERS[:2], "magnet --help"])
def test_a_closed_pipe_is_a_clean_error(tmp_path, command):
    name, *args = (word.format(examples=EXAMPLES) for word in command.split())
    reading, writing = os.pipe()
    os.close(reading)
    streams = {"input": b"", "stdout": writing, "stderr": subprocess.PIPE}
    done = subprocess.run([script(name), *args], cwd=tmp_path, timeout=60, **streams)
    os.close(writing)
    spanish = "Error: falló la entrada o la salida: la tubería se cerró\n"
    english = "Error: input or output failed: Broken pipe\n"
    expected = spanish if name == "batalla_naval" else english
    assert (done.returncode, done.stderr.decode()) == (1, expected)
