import json
import os
import subprocess
from pathlib import Path

import pytest
from click import ClickException
from click.testing import CliRunner

from magnet import explain, play
from magnet.edge.cli import ask_point, doble_nada, magnet
from tests.magnet.support import TRIANGLE
from tests.support import EXAMPLES, ROOT, is_png, posix_only, run, script

WON = "El iman ha salido del poligono. Has ganado!\n"
LOST = "El iman continua dentro del poligono. Has perdido :(\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("args", "typed", "verdict", "note"),
    [
        ([], "1,1\n", WON, "Punto"),
        ([], "0,8;0,9", LOST, "Punto"),
        ([], "1/2\r\n0.5\r\n", LOST, "Coordenada y"),
        ([], "hola\n\n(1, 1)\n", WON, "'hola' no es un punto"),
        ([], "7\n1 1\n", WON, "se descarta la x"),
        ([], "1,0\n0\n", LOST, "Punto"),
        (["--vertices", "-1,0 9,0 0,9"], "1,1", LOST, "Punto"),
        ([str(EXAMPLES / "dobleNada.m")], "2.6\n0.5", WON, "Punto"),
        (["--point", "-1,-2"], "", WON, "fuera del polígono"),
        (["--point", "1e308,0", "--lang", "en"], "", WON, "You win"),
    ],
)
def test_stdout_is_the_texts_line_alone_and_the_picture_is_written(args, typed, verdict, note):
    done = CliRunner().invoke(doble_nada, args, input=typed)
    assert (done.exit_code, done.stdout) == (0, verdict)
    assert note in done.stderr
    assert is_png("doble_nada.png")


@pytest.mark.parametrize(
    ("args", "typed", "words"),
    [
        ([], "1\n", "la entrada terminó"),
        ([], "1,1\n0,2\n", "(1, 1) o, con comas decimales, (1.1, 0.2)"),
        ([], "1,1\r\n\r\n2", "(1, 1) o, con comas decimales, (1.1, 2)"),
        ([], "1\n0,2\n", "(0, 2) o, con comas decimales, (1, 0.2)"),
        (["--vertices", "0,0 4,O 0,3"], "1,1", "--vertices: '4,O' no es un punto"),
        (["lote 1,2.csv"], "1,1", "no existe"),
        (["--point", "3"], "", "--point: '3' no es un punto"),
        (["bow.csv"], "1,1", "se cruza a sí mismo en (1, 1); corrígelo o usa --repair"),
        (["bad.wkt"], "1,1", "bad.wkt, anillo 1, vértice 2: 'x' no es un número"),
        (["--image", "no/folder.png"], "1,1", "no se puede escribir"),
    ],
)
def test_an_error_prints_no_verdict(args, typed, words):
    Path("bow.csv").write_text("0,0\n2,2\n2,0\n0,2\n")
    Path("bad.wkt").write_text("POLYGON ((0 0, x 0, 0 1))")
    done = CliRunner().invoke(doble_nada, args, input=typed)
    assert (done.exit_code, done.stdout, Path("doble_nada.png").exists()) == (1, "", False)
    assert words in done.stderr


@pytest.mark.parametrize(
    "line", ["1,-2", "1;-2", "1 -2", "(1, -2)", "[1 -2]", "1,0;-2,0", "2/2\t-4/2"]
)
def test_a_point_is_read_as_people_type_it(line):
    with CliRunner().isolation(input=line):
        assert ask_point() == (1, -2)


@pytest.mark.parametrize(
    "line", ["a,b", "1,2,3", "0,8,0,9", "0,8 0,9", "(1)", "(1, 2]", "nan 1", "1,", "1/0 1"]
)
def test_an_unclear_point_is_asked_for_again(line):
    done = CliRunner().invoke(doble_nada, input=line)
    assert (done.exit_code, done.stdout, done.stderr.count("Punto (x, y)")) == (1, "", 2)


@posix_only
def test_a_terminal_gets_two_lines_on_the_game_the_point_and_where_the_picture_went():
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"1,1\n")
    command = [script("doble_nada"), EXAMPLES / "ele.csv"]
    assert subprocess.check_output(command, stdin=terminal, stderr=terminal).count(b"\n") == 1
    _typed, rule, goal, point, last = os.read(keyboard, 999).decode().splitlines()
    os.close(keyboard)
    os.close(terminal)
    assert rule.startswith("Coloca un im")
    assert goal.endswith("entre (0, 0) y (6, 5).")
    assert (point, last) == ("Punto (x, y): Punto: x = 1, y = 1", "Imagen: doble_nada.png")


def test_a_pipe_gets_the_question_alone():
    assert CliRunner().invoke(doble_nada, input="1,1").stderr == "Punto (x, y): "


@posix_only
def test_a_pipe_that_is_left_open_is_not_waited_for(monkeypatch):
    reading, writing = os.pipe()
    monkeypatch.setattr("escuadra_io.edge.streams._PATIENCE", 0.01)
    with open(reading) as stdin, open(writing, "wb", buffering=0) as pipe:  # noqa: PTH123
        monkeypatch.setattr("sys.stdin", stdin)
        pipe.write(b"1,1\n")
        assert ask_point() == (1, 1)
        pipe.write(b"1,1\n0,2\n")
        with pytest.raises(ClickException, match=r"\(1.1, 0.2\)"):
            ask_point()


@pytest.mark.parametrize("command", ["doble_nada", "region", "cases"])
@pytest.mark.parametrize(
    "words",
    [
        "'0,0 4,0 0,3'",
        "-1,0 4,0 0,3",
        "'(0, 0) (4, 0) (0, 3)'",
        "--vertices 0,0 4,0 0,3",
        "f --vertices 1",
    ],
)
def test_a_polygon_where_the_file_goes_is_told_of_the_flag(command, words):
    done = CliRunner().invoke(magnet, f"{command} {words}")
    assert done.exit_code == 2
    assert "--vertices" in done.stderr


def test_the_working_goes_to_stderr_and_json_takes_the_verdicts_place():
    done = CliRunner().invoke(doble_nada, "--point 1,1 --explain")
    assert (done.stdout, done.stderr) == (WON, explain(TRIANGLE, (1, 1), lang="es") + "\n")
    printed = json.loads(CliRunner().invoke(doble_nada, "--point 0.8,0.9 --json").stdout)
    assert printed == {"point": [0.8, 0.9], "vertex": [0, 0], "landing": [1.6, 1.8], "won": False}


def test_the_table_of_cases_marks_our_decisions():
    table = " ".join(CliRunner().invoke(magnet, "cases --lang es").stdout.split())
    assert "borde * (1, 0.75) (0, 0) (2, 1.5) dentro: pierde * empate: el enunciado no" in table


def test_each_click_in_the_window_is_a_play():
    env = {"MPLBACKEND": "module://tests.magnet.clicking_backend", "PYTHONPATH": str(ROOT)}
    done = run("doble_nada", "--point", "1,1", "--show", env=env)
    assert done.stdout.splitlines()[1:] == ["Has perdido", "Has ganado"]


def test_the_installed_command_reads_utf_16_and_plays_with_no_display():
    done = run(
        "doble_nada", "--show", stdin="1\r\n1\r\n".encode("utf-16"), env={"MPLBACKEND": "agg"}
    )
    assert (done.returncode, done.stdout) == (0, WON)
    assert "no hay pantalla" in done.stderr


def test_repair_plays_on_a_crossing_outline():
    Path("bow.csv").write_text("0,0\n2,2\n2,0\n0,2\n")
    done = CliRunner().invoke(doble_nada, "bow.csv --repair --point 0.1,0.2 --image bow.svg")
    assert (done.stdout, Path("bow.svg").read_text()[:5]) == (LOST, "<?xml")


def test_region_prints_the_share_and_a_point_that_wins():
    found = json.loads(CliRunner().invoke(magnet, "region --json").stdout)
    assert found["share"] == pytest.approx(0.25)
    assert play(TRIANGLE, found["point"]).won
    assert is_png("region.png")


def test_region_says_when_the_game_cannot_be_won():
    Path("box.csv").write_text("0 0\n5 0\n5 1\n0 1\n")
    assert "cannot be won from inside" in CliRunner().invoke(magnet, "region box.csv").stdout


def test_region_follows_the_system_and_the_game_speaks_spanish_unless_asked():
    def said(words, system):
        return CliRunner(env={"LANGUAGE": system}).invoke(magnet, words).output

    assert "A point that wins: (1.5, 0.8)" in said("region", "en")
    assert "Un punto que gana: (1.5, 0.8)" in said("region", "es")
    assert "no existe" in said("region nada.csv --lang es", "en")
    assert "no existe" in said("doble_nada nada.csv", "en")
    assert "does not exist" in said("doble_nada nada.csv --lang en", "es")
    assert said("region --json", "es") == said("region --json", "en")


def test_a_command_says_which_column_made_the_rings():
    Path("two.csv").write_text("id,x,y\n1,0,0\n1,4,0\n1,0,3\n2,5,0\n2,9,0\n2,5,3")
    assert (
        "two.csv: the rows make 2 rings by 'id'"
        in CliRunner().invoke(magnet, "region two.csv").stderr
    )


def test_region_says_when_an_outline_is_too_thin():
    Path("thin.csv").write_text("0;0\n1e15;0\n0;1\n")
    done = CliRunner().invoke(magnet, "region thin.csv")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "thin.csv: the outline is too thin" in done.stderr


@pytest.mark.parametrize("command", ["region", "doble_nada --point 9e308,-9e308"])
@pytest.mark.parametrize("ring", ["0 0,9e308 0,0 9e308", "-9e308 0,9e308 1e-308,0 9e308"])
def test_coordinates_past_the_largest_float_are_drawn(command, ring):
    Path("huge.wkt").write_text(f"POLYGON (({ring}))")
    assert CliRunner().invoke(magnet, f"{command} huge.wkt --image huge.png").exit_code == 0
    assert is_png("huge.png")


@pytest.mark.parametrize("command", ["region", "doble_nada --point 1,1"])
def test_the_picture_never_replaces_the_polygon(command):
    Path("shape.svg").write_text("0,0 4,0 0,3")
    assert CliRunner().invoke(magnet, f"{command} shape.svg --image ./shape.svg").exit_code == 1
    assert Path("shape.svg").read_text() == "0,0 4,0 0,3"
