"""What a check of `naval grade` expected of a program."""

from escuadra_io.legacy import Words

WORDS: Words = {
    "want_submission": {
        "es": "una carpeta, un .zip o un .c con el programa",
        "en": "a folder, a .zip or a .c file with the program",
    },
    "want_compiled": {
        "es": (
            "que compile con gcc *.c oponente.o -o batalla_naval -std=c99 -Wall -Wconversion "
            "-Werror -lm"
        ),
        "en": (
            "that it compiles with gcc *.c oponente.o -o batalla_naval -std=c99 -Wall "
            "-Wconversion -Werror -lm"
        ),
    },
    "want_error": {
        "es": "un código de salida distinto de 0, sin caerse ni empezar la partida",
        "en": "an exit code other than 0, with no crash and no game begun",
    },
    "want_game": {
        "es": "que acepte el archivo y empiece la partida",
        "en": "that it accepts the file and begins the game",
    },
    "want_ship": {
        "es": "que oponente_crear reciba el barco {cells} (contando desde {origin})",
        "en": "that oponente_crear receives the ship {cells} (counting from {origin})",
    },
    "want_validated": {
        "es": "que oponente_crear reciba solo barcos ya validados",
        "en": "that oponente_crear receives only ships that have been validated",
    },
    "want_closed": {
        "es": "un fclose por cada fopen",
        "en": "an fclose for each fopen",
    },
    "want_win": {
        "es": "que la partida termine con el disparo {shots} (de ambos bandos): gana el jugador",
        "en": "that the game ends with shot {shots} (of both sides): the player wins",
    },
    "want_loss": {
        "es": "que la partida termine con el disparo {shots} (de ambos bandos): gana el oponente",
        "en": "that the game ends with shot {shots} (of both sides): the opponent wins",
    },
    "want_player": {
        "es": "que el disparo {shot} de la partida sea del jugador",
        "en": "that shot {shot} of the game is the player's",
    },
    "want_enemy": {
        "es": "que el disparo {shot} de la partida sea del oponente",
        "en": "that shot {shot} of the game is the opponent's",
    },
    "want_cell": {
        "es": "que {typed} llegue al TDA como {cell} (contando desde {origin})",
        "en": "that {typed} reaches the TDA as {cell} (counting from {origin})",
    },
    "want_on_board": {
        "es": "que un disparo fuera del tablero no llegue al TDA",
        "en": "that a shot off the board does not reach the TDA",
    },
    "want_word": {
        "es": "la palabra {word} tras disparar a {cell}",
        "en": "the word {word} after firing at {cell}",
    },
    "want_exit": {
        "es": "que el programa termine solo y no deje nada en marcha",
        "en": "that the program ends by itself and leaves nothing running",
    },
    "want_zero": {
        "es": "el código de salida 0 tras una partida, para distinguirla de un error",
        "en": "exit code 0 after a game, to tell it from an error",
    },
    "want_report": {
        "es": "el reporte, en el archivo del segundo argumento",
        "en": "the report, in the file of the second argument",
    },
    "want_new_report": {
        "es": "solo el reporte de esta partida",
        "en": "the report of this game alone",
    },
    "want_destroy": {
        "es": "una llamada a oponente_destruir por cada oponente creado, al final",
        "en": "one call to oponente_destruir for each opponent created, at the end",
    },
    "want_clean": {
        "es": "usar solo memoria válida, y liberarla toda antes de terminar",
        "en": "that only valid memory is used, and all is freed before the end",
    },
    "want_from_0": {
        "es": "filas y columnas de 0 a 9, como en el oponente.o de la cátedra",
        "en": "rows and columns from 0 to 9, as in the course's own oponente.o",
    },
    "want_asked_again": {
        "es": "que vuelva a pedir el disparo, sin gastar el turno",
        "en": "that it asks for the shot again, with no turn spent",
    },
    "want_shot": {
        "es": "que dispare al leer la línea; revisa si el formato de scanf termina en blanco",
        "en": "that it fires once the line is read; see if scanf's format ends in white space",
    },
    "want_newlines": {
        "es": "un solo \\n al final de cada línea",
        "en": "a single \\n at the end of each line",
    },
    "report_line": {
        "es": "línea {number} del reporte: {text}",
        "en": "line {number} of the report: {text}",
    },
    "report_survivors": {
        "es": "barcos aliados sobrevivientes, según el reporte: {count}",
        "en": "surviving ships of the player, in the report: {count}",
    },
    "report_short": {
        "es": "un reporte sin línea {number}",
        "en": "a report with no line {number}",
    },
}
