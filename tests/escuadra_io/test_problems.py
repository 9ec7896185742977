"""Failures speak, in all three packages."""

import pickle
import traceback
from dataclasses import FrozenInstanceError

import pytest
from returns.primitives.exceptions import UnwrapFailedError

import magnet
import naval
from escuadra_io.problems import Problem
from escuadra_io.words import speaking
from tests.naval.support import SHIPS

FAILURES = {
    "line 2: the ship runs off the board": lambda: naval.parse_layout("1;1;E;5\n3;3;N;4"),
    "line 1: 0;1 is off the board": lambda: naval.play(
        naval.Game(naval.parse_layout(SHIPS).unwrap()), [naval.Shot(naval.Cell(0, 1), "A")]
    ),
    "crosses itself": lambda: magnet.polygon([(0, 0), (2, 2), (2, 0), (0, 2)]),
    "does not exist": lambda: magnet.read_polygon("no such file"),
}


@pytest.mark.parametrize("words", FAILURES)
def test_a_failure_prints_unwraps_and_travels_with_its_words(words):
    failure = FAILURES[words]()
    assert words in repr(failure)
    with pytest.raises(UnwrapFailedError) as raised:
        failure.unwrap()
    assert words in "".join(traceback.format_exception(raised.value))
    assert pickle.loads(pickle.dumps(failure)) == failure


def test_a_record_of_a_users_own_kind_prints_its_fields():
    assert str(naval.LayoutError("mine", 2)) == "LayoutError(kind='mine', line=2, details={})"


@pytest.mark.parametrize("text", [SHIPS, ""])
@pytest.mark.parametrize(
    "call",
    [
        naval.Game,
        lambda result: naval.answer(result, [], (1, 1)),
        lambda result: naval.play(result.map(naval.Game), []),
        lambda result: naval.step(result.map(naval.Game), None),
    ],
)
def test_a_result_where_its_value_is_due_says_to_unwrap_it(call, text):
    with pytest.raises(TypeError, match="unwrap"):
        call(naval.parse_layout(text))


def test_a_problem_can_be_raised_through_a_context_manager_and_its_fields_stay_frozen():
    with pytest.raises(Problem, match="no luck") as caught, speaking("en"):
        raise Problem.of("luck", "no luck")
    with pytest.raises(FrozenInstanceError):
        caught.value.kind = "other"
