"""What the screen says. No line may pass 79 columns."""

from collections.abc import Mapping

Phrases = Mapping[str, str]

PHRASES: Mapping[str, Phrases] = {
    "es": {
        "title": "BATALLA NAVAL   turno {turn}   oponente: {opponent}",
        "enemy_map": "MAPA ENEMIGO",
        "revealed_map": "FLOTA ENEMIGA",
        "own_map": "TU FLOTA",
        "afloat": "A flote: {count} de 5",
        "legend": ". sin disparar   # barco   A agua   T tocado   H hundido   [ ] último tiro",
        "hint": "Pistas: % de que haya barco (** seguro). Mejor tiro: {cell}",
        "preparing": "Preparando el cálculo exacto...",
        "compiling": "Compilando el cálculo exacto; solo tarda la primera vez...",
        "words": "Escribe ayuda (o ?) para ver cómo se juega, o salir.",
        "help": "Hunde sus cinco barcos (largos 5, 4, 3, 3 y 2) antes de que hunda los tuyos.\n"
        "Dispara con FILA;COLUMNA, del 1 al 10: 3;2 es la fila 3, columna 2.\n"
        "salir (o q) deja la partida. Con --save se puede seguir; --hints da pistas.",
        "will_remember": "{level}, recordará tu flota",
        "remembers_one": "{level}, recuerda tu flota anterior",
        "remembers": "{level}, recuerda tus {count} últimas flotas",
        "player_shot": "Disparas a {cell}: {outcome}",
        "enemy_shot": "El oponente dispara a {cell}: {outcome}",
        "A": "Agua",
        "T": "Tocado",
        "H": "Hundido",
        "prompt": "Tu disparo (FILA;COLUMNA): ",
        "player_won": "¡Ganaste! Hundiste la flota enemiga en {turn} disparos.",
        "enemy_won": "Perdiste: el oponente hundió tu flota en {turn} disparos.",
        "report": "Reporte: {path}",
        "review": "Repasa la partida con: naval review {path} --lang es",
        "no_review": "Para repasar la próxima: --save ARCHIVO, y luego naval review ARCHIVO",
        "saved": "Partida guardada. Para seguirla, repite el comando con --save {path}",
        "not_saved": "La partida no se guardó. La próxima vez, añade --save partida.json",
        "cannot_save": "La partida no se guardó: --save solo funciona sin --opponent.",
    },
    "en": {
        "title": "BATTLESHIP   turn {turn}   opponent: {opponent}",
        "enemy_map": "ENEMY MAP",
        "revealed_map": "ENEMY FLEET",
        "own_map": "YOUR FLEET",
        "afloat": "Afloat: {count} of 5",
        "legend": ". not fired at   # ship   A miss   T hit   H sunk   [ ] latest shot",
        "hint": "Hints: % chance of a ship (** certain). Best shot: {cell}",
        "preparing": "Preparing the exact count...",
        "compiling": "Compiling the exact count; it is slow only the first time...",
        "words": "Type help (or ?) to see how to play, or quit.",
        "help": "Sink its five ships (of lengths 5, 4, 3, 3 and 2) before it sinks yours.\n"
        "Fire with ROW;COLUMN, from 1 to 10: 3;2 is row 3, column 2.\n"
        "quit (or q) leaves the game. With --save it can go on; --hints shows the odds.",
        "will_remember": "{level}, will remember your fleet",
        "remembers_one": "{level}, remembers your last fleet",
        "remembers": "{level}, remembers your last {count} fleets",
        "player_shot": "You fire at {cell}: {outcome}",
        "enemy_shot": "The opponent fires at {cell}: {outcome}",
        "A": "Miss",
        "T": "Hit",
        "H": "Sunk",
        "prompt": "Your shot (ROW;COLUMN): ",
        "player_won": "You win! You sank the enemy fleet in {turn} shots.",
        "enemy_won": "You lose: the opponent sank your fleet in {turn} shots.",
        "report": "Report: {path}",
        "review": "Review the game with: naval review {path}",
        "no_review": "To review the next game: --save FILE, and then naval review FILE",
        "saved": "The game is saved. To resume it, repeat the command with --save {path}",
        "not_saved": "The game was not saved. Next time, add --save game.json",
        "cannot_save": "The game was not saved: --save works only without --opponent.",
    },
}
