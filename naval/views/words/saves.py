"""What can be wrong with a saved game, or with the memory of past fleets."""

from escuadra_io.legacy import Words

WORDS: Words = {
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
    "in_use": {
        "es": "otra partida está usando este archivo; ciérrala o elige otro archivo",
        "en": "another game is using this file; close that game or choose another file",
    },
    "not_memory": {
        "es": "no es una memoria de flotas y no se modificó; elige otro archivo",
        "en": "is not a memory of fleets and was left as it is; choose another file",
    },
    "damaged_memory": {
        "es": "la memoria está dañada ({part}) y no se modificó; bórrala o elige otro archivo",
        "en": "the memory is damaged ({part}) and was left as it is; delete it or choose another",
    },
    "not_remembered": {
        "es": "la flota de esta partida no entró en la memoria",
        "en": "this game's fleet did not enter the memory",
    },
    "newer_memory": {
        "es": "la memoria usa el formato {version}, más nuevo; actualiza Escuadra",
        "en": "the memory is in the newer format {version}; upgrade Escuadra",
    },
}
