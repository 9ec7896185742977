"""The words for what can go wrong with a fleet file, an attacker or a strategy."""

from escuadra_io.pure.words import Words

WORDS: Words = {
    "unknown_name": {
        "es": "no se conoce el nombre {text} ({what}); el más parecido es {nearest}",
        "en": "there is no {what} called {text}; the nearest is {nearest}",
    },
    "negative": {
        "es": "{stat} vale {value}; un atributo no puede ser negativo",
        "en": "{stat} is {value}; a stat cannot be negative",
    },
    "strategy_syntax": {
        "es": "{text} no es una estrategia; une unos pocos nombres con ~ & |, sin paréntesis",
        "en": "{text} is not a strategy; join a few names with ~ & |, no brackets",
    },
    "own_attacker": {
        "es": "ataca la nave {name} de este archivo, no la del catálogo",
        "en": "the attacker is this file's {name}, not the catalogue's",
    },
}
