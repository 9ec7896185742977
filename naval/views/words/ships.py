"""What can be wrong with a ships file."""

from escuadra_io.legacy import Words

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
}
