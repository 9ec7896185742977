"""The words for naval's error records."""

from escuadra_io.pure.words import Words

WORDS: Words = {
    "position": {
        "es": "la posición {cell} está fuera del tablero; filas y columnas van de 1 a 10",
        "en": "the position {cell} is off the board; rows and columns go from 1 to 10",
    },
    "direction": {
        "es": "la dirección '{text}' no existe; usa N, S, E u O",
        "en": "'{text}' is not a direction; use N, S, E or O",
    },
    "west": {
        "es": "la dirección 'W' no existe; el oeste se escribe O",
        "en": "'W' is not a direction; west is written O",
    },
    "length": {
        "es": "el largo {length} no está permitido; usa 2, 3, 4 o 5",
        "en": "the length {length} is not allowed; use 2, 3, 4 or 5",
    },
    "surplus": {
        "es": "sobra un barco de largo {length}; los largos de la flota son 5, 4, 3, 3 y 2",
        "en": "one ship of length {length} too many; the fleet's lengths are 5, 4, 3, 3 and 2",
    },
    "sixth_ship": {
        "es": "sobra un sexto barco; la flota tiene cinco",
        "en": "a sixth ship is one too many; the fleet has five",
    },
    "overboard": {
        "es": "el barco se sale del tablero: terminaría en {cell}; muévelo o gíralo",
        "en": "the ship runs off the board: it would end at {cell}; move it or turn it",
    },
    "overlap": {
        "es": "el barco se superpone con el de la línea {other} en {cell}; mueve uno de los dos",
        "en": "the ship overlaps the one on line {other} at {cell}; move one of them",
    },
    "incomplete": {
        "es": "la flota está incompleta; faltan barcos de largo {lengths}",
        "en": "the fleet is incomplete; it lacks ships of length {lengths}",
    },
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
    "impossible": {
        "es": "el disparo {number} ({shot}) no encaja con ninguna flota; revisa hasta ahí",
        "en": "shot {number} ({shot}) is impossible: no legal fleet fits the answers up to it",
    },
    "end_of_input": {
        "es": "la entrada terminó antes que la partida; no se escribió el reporte",
        "en": "the input ended before the game did; no report was written",
    },
    "not_save": {
        "es": "no es una partida guardada y no se modificó; elige otro archivo",
        "en": "is not a saved game and was left as it is; choose another file",
    },
    "damaged_save": {
        "es": "la partida guardada está dañada ({part}) y no se modificó; elige otro archivo",
        "en": "the saved game is damaged ({part}) and was left as it is; choose another file",
    },
    "newer_save": {
        "es": "la partida usa el formato {version}, más nuevo; actualiza Escuadra",
        "en": "the saved game is in the newer format {version}; upgrade Escuadra",
    },
    "other_ships": {
        "es": "la partida se guardó con otros barcos; usa aquel archivo de barcos u otro --save",
        "en": "the game was saved with other ships; use that ships file or another --save",
    },
    "other_option": {
        "es": "la partida se guardó con --{name} {value}; quita esa opción o usa otro --save",
        "en": "the game was saved with --{name} {value}; drop that option or use another --save",
    },
    "finished_save": {
        "es": "esta partida ya había terminado; para jugar otra, usa otro --save",
        "en": "this game was already over; to play a new one, use another --save",
    },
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
