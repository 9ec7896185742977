from naval import answer
from tests.naval.support import LAYOUT, fired


def test_the_referee_says_miss_hit_and_sunk_and_a_repeat_is_a_miss():
    shots = fired(LAYOUT, [(9, 9), (5, 1), (5, 1), (5, 2), (5, 2)])
    assert "".join(shot.outcome for shot in shots) == "ATAHA"


def test_answer_takes_a_plain_pair():
    assert str(answer(LAYOUT, [], (1, 1))) == "1;1;T"
