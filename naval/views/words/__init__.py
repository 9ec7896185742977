"""The words for naval's error records, in a file for each subject."""

from escuadra_io.pure.words import Words
from naval.views.words import opponents, saves, ships, shots

WORDS: Words = {**ships.WORDS, **shots.WORDS, **saves.WORDS, **opponents.WORDS}
