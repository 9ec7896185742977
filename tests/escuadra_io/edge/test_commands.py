from click.testing import CliRunner

from escuadra_io.edge.commands import Command, fail
from escuadra_io.problems import Problem
from tests.support import run


def ending(callback, *words):
    return CliRunner().invoke(Command("try", callback=callback), words)


def test_ctrl_c_ends_a_command_with_130():
    def interrupted():
        raise KeyboardInterrupt

    assert ending(interrupted).exit_code == 130


def test_a_problem_ends_a_command_with_1_and_its_place():
    done = ending(
        lambda: fail(Problem.of("no_value", "a value is missing", line=3), "a.csv"), "--lang=es"
    )
    assert (done.exit_code, done.stderr) == (1, "Error: a.csv, línea 3: falta un valor\n")


def test_a_terminal_that_lacks_a_letter_gets_the_nearest_one():
    done = run("doble_nada", "--help", env={"PYTHONIOENCODING": "cp1251"})  # it has no í
    assert "poligono" in done.stdout


def test_running_out_of_memory_ends_a_command_with_a_message():
    done = ending(lambda: bytearray(2**62))
    assert done.exit_code == 1
    assert done.stderr.startswith("Error: there is not enough memory")
