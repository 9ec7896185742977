"""What a check of `naval grade` saw a program do."""

from escuadra_io.legacy import Words

WORDS: Words = {
    "got_gcc_errors": {
        "es": "gcc dio errores",
        "en": "gcc gave errors",
    },
    "got_loop": {
        "es": "se lo detuvo tras calcular {seconds} s sin avanzar: ¿un bucle sin fin?",
        "en": "it was stopped after computing for {seconds} s with no progress: an endless loop?",
    },
    "got_waiting": {
        "es": "se lo detuvo tras esperar {seconds} s sin avanzar: ¿duerme, o pide otra entrada?",
        "en": (
            "it was stopped after waiting for {seconds} s with no progress: asleep, or asking for"
            " more input?"
        ),
    },
    "got_past_input": {
        "es": "se lo detuvo: sigue leyendo, en un bucle sin fin, tras el fin de la entrada",
        "en": "it was stopped: it goes on reading, in an endless loop, past the end of input",
    },
    "got_flood": {
        "es": "se lo detuvo por escribir más de {megabytes} MB: salida sin fin",
        "en": "it was stopped for writing over {megabytes} MB: endless output",
    },
    "got_memory": {
        "es": "se lo detuvo por usar más de {megabytes} MB de memoria",
        "en": "it was stopped for using over {megabytes} MB of memory",
    },
    "got_processes": {
        "es": "se lo detuvo por crear más de {most} procesos",
        "en": "it was stopped for starting over {most} processes",
    },
    "got_children": {
        "es": "dejó procesos hijos en marcha, y se los detuvo",
        "en": "it left child processes running, which were stopped",
    },
    "got_crash": {
        "es": "se cayó ({signal})",
        "en": "it crashed ({signal})",
    },
    "got_late_crash": {
        "es": "llamó a oponente_crear con ese archivo, y luego se cayó ({signal})",
        "en": "it called oponente_crear with that file, and then crashed ({signal})",
    },
    "got_game": {
        "es": "lo aceptó y empezó la partida",
        "en": "it accepted it and began the game",
    },
    "got_late_error": {
        "es": "llamó a oponente_crear, y solo después devolvió el error",
        "en": "it called oponente_crear, and only then returned the error",
    },
    "got_open_file": {
        "es": "terminó con un archivo sin cerrar",
        "en": "it ended with a file still open",
    },
    "got_no_game": {
        "es": "terminó con el código {code}, sin crear al oponente",
        "en": "it ended with code {code}, without creating the opponent",
    },
    "got_exit": {
        "es": "terminó con el código {code} tras {shots} disparos",
        "en": "it ended with code {code} after {shots} shots",
    },
    "got_playing_on": {
        "es": "siguió disparando cuando ya no quedaban disparos por hacer",
        "en": "it went on firing when there were no more shots to fire",
    },
    "got_ships": {
        "es": "no está; los barcos recibidos que no coinciden son: {ships}",
        "en": "it is not there; the ships received that do not match are: {ships}",
    },
    "got_player": {
        "es": "disparó el jugador (oponente_recibe_disparo)",
        "en": "the player fired (oponente_recibe_disparo)",
    },
    "got_enemy": {
        "es": "disparó el oponente (oponente_realiza_disparo)",
        "en": "the opponent fired (oponente_realiza_disparo)",
    },
    "got_cell": {
        "es": "el TDA recibió {cell}",
        "en": "the TDA received {cell}",
    },
    "got_passed_over": {
        "es": "el TDA recibió el disparo siguiente de la entrada: ¿tomó este por inválido?",
        "en": "the TDA received the next shot of the input: was this one taken for invalid?",
    },
    "got_fired": {
        "es": "disparó de todos modos: el TDA recibió {cell} (contando desde {origin})",
        "en": "it fired all the same: the TDA received {cell} (counting from {origin})",
    },
    "got_last_reply": {
        "es": "el oponente disparó una vez más, con toda su flota ya hundida",
        "en": "the opponent fired once more, with its whole fleet already sunk",
    },
    "got_other_word": {
        "es": "también dice {word}, igual que cuando ese es el resultado",
        "en": "it also says {word}, just as when that is the result",
    },
    "got_old_report": {
        "es": "queda texto del reporte anterior",
        "en": "text of the old report is still there",
    },
    "got_no_word": {
        "es": "no aparece antes del disparo siguiente",
        "en": "it does not appear before the next shot",
    },
    "got_legend": {
        "es": "no aparece más veces que con otro resultado, como si fuera solo una leyenda",
        "en": "it appears no more often than with another result, as if it were only a legend",
    },
    "got_no_report": {
        "es": "el archivo no existe o está vacío",
        "en": "the file does not exist or is empty",
    },
    "got_undestroyed": {
        "es": "creados: {created}; destruidos: {destroyed}",
        "en": "created: {created}; destroyed: {destroyed}",
    },
    "got_dead_opponent": {
        "es": "usó o destruyó un oponente no creado, o ya destruido",
        "en": "it used or destroyed an opponent not created, or already destroyed",
    },
    "got_bad_access": {
        "es": "un error de memoria",
        "en": "a memory error",
    },
    "got_unset": {
        "es": "la misma partida dio otro resultado: ¿lee memoria sin inicializar?",
        "en": "the same game gave another result: does it read memory that was never set?",
    },
    "got_leak": {
        "es": "memoria sin liberar",
        "en": "memory that was not freed",
    },
    "got_from_1": {
        "es": "cuenta desde 1 en barcos y disparos, y así se lo probó",
        "en": "it counts from 1 in both ships and shots, and was tried that way",
    },
    "got_ending": {
        "es": "el reporte termina en {end}",
        "en": "the report ends in {end}",
    },
}
