"""What can be wrong in the full-screen game."""

from escuadra_io.legacy import Words

WORDS: Words = {
    "no_terminal": {
        "es": "naval play necesita una terminal; sin ella, usa batalla_naval BARCOS REPORTE",
        "en": "naval play needs a terminal; without one, use batalla_naval SHIPS REPORT",
    },
    "not_cell": {
        "es": "{text} no es una casilla; escribe fila y columna, como B5 o 2;5",
        "en": "{text} is not a cell; type its row and column, such as B5 or 2;5",
    },
    "not_record": {
        "es": "no es un historial y no se modificó; muévelo para empezar uno",
        "en": "is not a record and was left as it is; move it away to start one",
    },
    "damaged_record": {
        "es": "el historial está dañado ({part}) y no se modificó; muévelo para empezar otro",
        "en": "the record is damaged ({part}) and was left as it is; move it away to start anew",
    },
    "newer_record": {
        "es": "el historial usa el formato {version}, más nuevo; actualiza Escuadra",
        "en": "the record is in the newer format {version}; upgrade Escuadra",
    },
}
