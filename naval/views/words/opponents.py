"""What can be wrong with someone else's opponent or bot."""

from escuadra_io.legacy import Words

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
    "not_opponent": {
        "es": "no existe; usa LIB.so, módulo:nombre, exec:ORDEN o un tirador ({shooters})",
        "en": "does not exist; use LIB.so, module:name, exec:COMMAND or a shooter ({shooters})",
    },
    "opponent_hung": {
        "es": "el oponente se colgó: {name} no terminó en el límite de {seconds:g} s",
        "en": "the opponent hung: {name} did not return within the limit of {seconds:g} s",
    },
    "opponent_exited": {
        "es": "el oponente llamó a exit({code}) dentro de {name}, en vez de retornar",
        "en": "the opponent called exit({code}) inside {name}, instead of returning",
    },
    "opponent_crashed": {
        "es": "el oponente murió ({how}) dentro de {name}",
        "en": "the opponent crashed ({how}) inside {name}",
    },
    "seeds_itself": {
        "es": "el oponente elige su propia semilla, así que --seed puede no repetir la partida",
        "en": "the opponent seeds itself, so --seed may not repeat the game",
    },
    "no_cell": {
        "es": "el oponente devolvió {text} en vez de una casilla (fila, columna)",
        "en": "the opponent returned {text} in place of a cell (row, column)",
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
