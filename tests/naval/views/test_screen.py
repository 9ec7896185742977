import pytest

from naval import Game
from naval.solver.advice import Advice
from naval.views.maps import plain
from naval.views.phrases import PHRASES
from naval.views.screen import frame, opponent_title
from tests.naval.support import LAYOUT, WATER, fired, shots_of


def screen(player_shots, lang="es", **options):
    replies = fired(LAYOUT, WATER[: len(player_shots)])
    shots = tuple(shot for pair in zip(player_shots, replies, strict=True) for shot in pair)
    name = opponent_title("expert", 40, True, PHRASES[lang])
    return [plain(line) for line in frame(Game(LAYOUT, shots), PHRASES[lang], name, **options)]


@pytest.mark.parametrize(
    ("shots", "left"),
    [
        ("1;1;T 1;2;H", "4 de 5 (5 4 3 3)"),
        ("1;1;T 1;2;T 1;3;H", "4 de 5 (5 4 3 ?)"),  # the 3, or the 2 beside a ship from 1;1 down
    ],
)
def test_the_enemys_lengths_are_shown_as_far_as_they_are_certain(shots, left):
    assert screen(shots_of(shots))[14].startswith(f"    A flote: {left} ")


@pytest.mark.parametrize("lang", PHRASES)
@pytest.mark.parametrize("width", [50, 60, 79, 80])
def test_a_frame_fits_its_width_and_stacks_its_maps_under_80(lang, width):
    hint = Advice(None, {WATER[-1]: 0.5})
    lines = screen(shots_of("1;1;T"), lang, hint=hint, width=width)
    assert max(map(len, lines)) < width
    assert sum(line.startswith("10 ") for line in lines) == (2 if width < 80 else 1)
