"""What a user's shooter or hider did wrong. Each reads after its name, or after "game 3"."""

from escuadra_io.legacy import Words

WORDS: Words = {
    "bot_unknown": {
        "es": "no es un tirador; usa {names}, módulo:función o exec:ORDEN",
        "en": "is not a shooter; use {names}, module:function or exec:COMMAND",
    },
    "bot_not_found": {
        "es": "no hay un programa {program} que se pueda ejecutar; "
        "uno de esta carpeta se escribe exec:./bot",
        "en": "there is no program {program} that can be run; one in this folder is exec:./bot",
    },
    "bot_slow_to_load": {
        "es": "no terminó de cargarse en {seconds:g} s; si es así de lento, sube --limit",
        "en": "did not finish loading in {seconds:g} s; if it is that slow, raise --limit",
    },
    "bot_not_sent": {
        "es": "no se puede enviar a otro proceso: {reason}",
        "en": "cannot be sent to another process: {reason}",
    },
    "bot_raised": {
        "es": "lanzó {reason}",
        "en": "raised {reason}",
    },
    "bot_crashed": {
        "es": "se cayó",
        "en": "crashed",
    },
    "bot_exited": {
        "es": "terminó con el código {code} en el disparo {shot}",
        "en": "exited with code {code} on shot {shot}",
    },
    "bot_hung": {
        "es": "se colgó más allá del límite de {seconds:g} s",
        "en": "hung past the limit of {seconds:g} s",
    },
    "bot_silent": {
        "es": "calló más allá del límite de {seconds:g} s en el disparo {shot} "
        "(¿vacía su salida tras cada línea?)",
        "en": "was silent past the limit of {seconds:g} s on shot {shot} (does it flush?)",
    },
    "bot_no_cell": {
        "es": "devolvió {text}, que no es una celda, en el disparo {shot}",
        "en": "returned {text}, not a cell, on shot {shot}",
    },
    "bot_junk": {
        "es": "escribió {text}, que no es fila;columna, en el disparo {shot}",
        "en": "wrote {text}, not row;column, on shot {shot}",
    },
    "bot_no_shooter": {
        "es": "devolvió {text}, que no es un tirador; un tirador recibe (shots, rng), "
        "y una función de un solo argumento debe devolver uno",
        "en": "returned {text}, not a shooter; a shooter takes (shots, rng), "
        "and a function of one argument must return one",
    },
    "no_fleet": {
        "es": "{text} no es un Layout ni una lista de barcos, cada uno una lista de celdas",
        "en": "{text} is not a Layout, or a list of ships that are each a list of cells",
    },
    "illegal_fleet": {
        "es": "la flota es ilegal: {reason}",
        "en": "the fleet is illegal: {reason}",
    },
    "crooked_ship": {
        "es": "las celdas del barco {ship} no son una línea recta sin huecos",
        "en": "the cells of ship {ship} are not a straight line without gaps",
    },
}
