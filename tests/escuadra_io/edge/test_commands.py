from click.testing import CliRunner

from escuadra_io.edge.commands import Command, Voice
from escuadra_io.pure.problems import Problem


def ending(callback):
    return CliRunner().invoke(Command("try", callback=callback))


def test_ctrl_c_ends_a_command_with_130():
    def interrupted():
        raise KeyboardInterrupt

    assert ending(interrupted).exit_code == 130


def test_a_problem_ends_a_command_with_1_and_its_place():
    done = ending(lambda: Voice({}, "es").fail(Problem("no_value", 3), "a.csv"))
    assert (done.exit_code, done.stderr) == (1, "Error: a.csv, línea 3: falta un valor\n")
