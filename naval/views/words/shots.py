"""What can be wrong with a shot, typed or in a table."""

from escuadra_io.legacy import Words

WORDS: Words = {
    "malformed_shot": {
        "es": "{text} no es un disparo; escribe FILA;COLUMNA, por ejemplo 3;2",
        "en": "{text} is not a shot; type ROW;COLUMN, for example 3;2",
    },
    "off_board": {
        "es": "{cell} está fuera del tablero; filas y columnas van de 1 a 10",
        "en": "{cell} is off the board; rows and columns go from 1 to 10",
    },
    "repeated": {
        "es": "ya disparaste a {cell}; cada casilla se dispara una sola vez",
        "en": "you have already fired at {cell}; each cell is fired at once",
    },
    "unknown_outcome": {
        "es": "'{text}' no es un resultado; usa A, T o H",
        "en": "'{text}' is not an outcome; use A, T or H",
    },
    "game_over": {
        "es": "la partida ya terminó; no se puede disparar a {cell}",
        "en": "the game is over; {cell} cannot be fired at",
    },
    "wrong_answer": {
        "es": "el resultado de {shot} no coincide con los barcos del jugador",
        "en": "the outcome of {shot} does not agree with the player's ships",
    },
    "miscounted": {
        "es": "{shot} no puede ser: el quinto hundido es siempre el acierto número 17",
        "en": "{shot} cannot be: the fifth sinking is always the 17th hit",
    },
    "impossible": {
        "es": "el disparo {number} ({shot}) no encaja con ninguna flota; revisa hasta ahí",
        "en": "shot {number} ({shot}) is impossible: no legal fleet fits the answers up to it",
    },
    "hidden_otherwise": {
        "es": "el disparo {number} ({shot}) no encaja con --layouts {layouts}; usa otro valor",
        "en": "shot {number} ({shot}) is impossible for --layouts {layouts}; use another value",
    },
    "nothing_to_review": {
        "es": "no es una partida guardada ni tiene disparos que repasar",
        "en": "is not a saved game, and has no shots to review",
    },
    "end_of_input": {
        "es": "la entrada terminó antes que la partida; no se escribió el reporte",
        "en": "the input ended before the game did; no report was written",
    },
}
