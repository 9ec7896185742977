"""What can be wrong with someone else's opponent or bot."""

from escuadra_io.pure.words import Words

WORDS: Words = {
    "not_library": {
        "es": "no se puede cargar ({reason}); créala con gcc -shared oponente.o -o oponente.so",
        "en": "cannot be loaded ({reason}); build it with gcc -shared oponente.o -o oponente.so",
    },
    "no_symbol": {
        "es": "al oponente le falta la primitiva {name}",
        "en": "the opponent lacks the primitive {name}",
    },
    "not_loaded": {
        "es": "no se puede cargar: {reason}",
        "en": "cannot be loaded: {reason}",
    },
    "not_callable": {
        "es": "{name} no es una función ni una clase",
        "en": "{name} is not a function or a class",
    },
    "opponent_failed": {
        "es": "el oponente falló: {reason}",
        "en": "the opponent failed: {reason}",
    },
    "unknown_answer": {
        "es": "el oponente respondió {text} al disparo {cell}; debe responder A, T o H",
        "en": "the opponent answered {text} to the shot {cell}; it must answer A, T or H",
    },
    "wild_shot": {
        "es": "el oponente disparó fuera del tablero, a {cell} (contando desde 1)",
        "en": "the opponent fired off the board, at {cell} (counting from 1)",
    },
    "lying": {
        "es": "tras {shot}, las respuestas del oponente no encajan con ninguna flota legal",
        "en": "after {shot}, the opponent's answers fit no legal fleet",
    },
}
