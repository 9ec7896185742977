"""What `naval grade` calls each check: a label, the text's rule, and its section."""

from escuadra_io.legacy import Words

RULES: Words = {
    "compiles": {
        "es": "Compilación: compila sin errores con el comando del enunciado (5)",
        "en": "Build: it compiles with no errors by the text's command (5)",
    },
    "few_arguments": {
        "es": "Faltan argumentos: devuelve un error (3.1)",
        "en": "Too few arguments: it returns an error (3.1)",
    },
    "many_arguments": {
        "es": "Sobran argumentos: devuelve un error (3.1)",
        "en": "Too many arguments: it returns an error (3.1)",
    },
    "missing_file": {
        "es": "Archivo inexistente: devuelve un error (3.1.1)",
        "en": "Missing file: it returns an error (3.1.1)",
    },
    "empty_file": {
        "es": "Archivo vacío: devuelve un error (3.1.1)",
        "en": "Empty file: it returns an error (3.1.1)",
    },
    "position": {
        "es": "Posición: debe ser válida y dentro del terreno (3.1.1)",
        "en": "Position: it must be valid and on the board (3.1.1)",
    },
    "direction": {
        "es": "Dirección: es N, S, E u O (3.1.1)",
        "en": "Direction: it is N, S, E or O (3.1.1)",
    },
    "length": {
        "es": "Largo: debe ser 2, 3, 4 o 5 (3.1.1)",
        "en": "Length: it must be 2, 3, 4 or 5 (3.1.1)",
    },
    "few_ships": {
        "es": "Faltan barcos: la flota debe respetar la composición (3.1.1)",
        "en": "Too few ships: the fleet must have its make-up (3.1.1)",
    },
    "many_ships": {
        "es": "Sobran barcos: la flota debe respetar la composición (3.1.1)",
        "en": "Too many ships: the fleet must have its make-up (3.1.1)",
    },
    "wrong_mix": {
        "es": "Composición: un barco de 5, uno de 4, dos de 3 y uno de 2 (3.1.1)",
        "en": "Wrong mix: one ship of 5, one of 4, two of 3 and one of 2 (3.1.1)",
    },
    "overboard": {
        "es": "Bordes: todo el barco debe estar dentro del mapa (3.1.1)",
        "en": "Leaving the board: the whole ship must be on the map (3.1.1)",
    },
    "overlap": {
        "es": "Superposición: no puede haber barcos superpuestos (3.1.1)",
        "en": "Overlap: no ships may overlap (3.1.1)",
    },
    "valid_files": {
        "es": "Archivos válidos: se aceptan, con barcos juntos o al borde (3.1.1)",
        "en": "Valid files: accepted, with ships touching or on the border (3.1.1)",
    },
    "ship_cells": {
        "es": "Barcos al TDA: recibe las posiciones de los barcos (3.4)",
        "en": "Ships to the TDA: it receives the cells of the ships (3.4)",
    },
    "win": {
        "es": "Victoria: la partida termina al hundir la flota rival (3.2)",
        "en": "Win: the game ends when the enemy fleet is sunk (3.2)",
    },
    "loss": {
        "es": "Derrota: la partida termina al hundirse la flota propia (3.2)",
        "en": "Loss: the game ends when the player's fleet is sunk (3.2)",
    },
    "close_win": {
        "es": "Victoria por un disparo: el oponente ya no responde (3.2)",
        "en": "Win by one shot: the opponent does not fire back (3.2)",
    },
    "survivors": {
        "es": "Sobrevivientes: un barco tocado no está hundido (3, 3.1.2)",
        "en": "Damaged survivors: a ship that is hit is not sunk (3, 3.1.2)",
    },
    "player_first": {
        "es": "Primer disparo: el jugador comienza disparando (3.2)",
        "en": "First shot: the player fires first (3.2)",
    },
    "turns": {
        "es": "Turnos: se alterna un disparo por turno hasta el final (3.2)",
        "en": "Turns: they alternate, one shot each, until the end (3.2)",
    },
    "coordinates": {
        "es": "Coordenadas: FILA;COLUMNA, indexadas en 1, llegan al TDA (3.2)",
        "en": "Coordinates: ROW;COLUMN, counted from 1, reach the TDA (3.2)",
    },
    "shots_on_board": {
        "es": "Disparos: deben estar dentro de los límites del tablero (3, 3.4)",
        "en": "Shots: they must be within the board (3, 3.4)",
    },
    "results": {
        "es": "Resultados: se informa Agua, Tocado o Hundido (3.2)",
        "en": "Results: Agua, Tocado or Hundido is said (3.2)",
    },
    "ends": {
        "es": "Final: el programa termina solo, sin otra interacción (3.2, 3.3)",
        "en": "Ending: the program ends by itself, with no other input (3.2, 3.3)",
    },
    "report": {
        "es": "Reporte: tiene el formato y los valores exactos (3.1.2)",
        "en": "Report: it has the exact format and values (3.1.2)",
    },
    "report_created": {
        "es": "Reporte nuevo: si el archivo no existe, se crea (3.1.2)",
        "en": "New report: if the file does not exist, it is created (3.1.2)",
    },
    "report_overwritten": {
        "es": "Reporte anterior: si ya existía, se sobreescribe (3.1.2)",
        "en": "Old report: if the file exists, it is overwritten (3.1.2)",
    },
    "destroyed": {
        "es": "Oponente: se lo destruye con oponente_destruir (3.4, 4)",
        "en": "Opponent: it is destroyed with oponente_destruir (3.4, 4)",
    },
    "memory_errors": {
        "es": "Errores de memoria: se usa correctamente la memoria dinámica (4)",
        "en": "Memory errors: dynamic memory is used correctly (4)",
    },
    "leaks": {
        "es": "Pérdidas: no se pierde memoria en una partida (4)",
        "en": "Leaks: no memory is lost in a game (4)",
    },
    "error_leaks": {
        "es": "Pérdidas con error: tampoco al devolver un error (4)",
        "en": "Leaks on errors: nor when an error is returned (4)",
    },
    # Advice.
    "origin": {
        "es": "desde qué número cuenta el TDA",
        "en": "the number that the TDA counts from",
    },
    "final_newline": {
        "es": "un archivo de barcos sin salto final, o con una línea vacía",
        "en": "a ships file with no final newline, or an empty last line",
    },
    "crlf": {
        "es": "un archivo de barcos guardado en Windows (CRLF)",
        "en": "a ships file saved on Windows (CRLF)",
    },
    "early_opponent": {
        "es": "el oponente se crea antes de validar el archivo",
        "en": "the opponent is created before the file is validated",
    },
    "open_files": {
        "es": "un archivo queda abierto",
        "en": "a file is left open",
    },
    "report_newlines": {
        "es": "los saltos de línea del reporte",
        "en": "the report's line ends",
    },
    "exit_code": {
        "es": "el código de salida tras una partida",
        "en": "the exit code after a game",
    },
    "reads_ahead": {
        "es": "en una terminal, espera al disparo siguiente",
        "en": "at a terminal, it waits for the next shot",
    },
    "repeated_shot": {
        "es": "un disparo repetido",
        "en": "a repeated shot",
    },
    "malformed_shot": {
        "es": "un disparo mal escrito o fuera del tablero",
        "en": "a malformed or off-board shot",
    },
    "end_of_input": {
        "es": "la entrada termina antes que la partida",
        "en": "the input ends before the game does",
    },
}
