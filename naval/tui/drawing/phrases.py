"""What the screen says, in Spanish and in English."""

from functools import cache

from naval.tui.drawing import english, spanish
from naval.views.phrases import PHRASES, Phrases

_LANGUAGES = {"es": spanish.PHRASES, "en": english.PHRASES}
_AS_IN_THE_LINE_GAME = ("A", "T", "H", "player_won", "enemy_won")


@cache
def phrases(lang: str) -> Phrases:
    """
    >>> phrases("es")["H"], phrases("en")["expert"]
    ('Hundido', 'expert')
    """
    return {name: PHRASES[lang][name] for name in _AS_IN_THE_LINE_GAME} | _LANGUAGES[lang]
