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
        "preparing": "Preparando el cálculo exacto; solo tarda la primera vez...",
        "player_shot": "Disparas a {cell}: {outcome}",
        "enemy_shot": "El oponente dispara a {cell}: {outcome}",
        "A": "Agua",
        "T": "Tocado",
        "H": "Hundido",
        "prompt": "Tu disparo (FILA;COLUMNA): ",
        "player_won": "¡Ganaste! Hundiste la flota enemiga en {turn} disparos.",
        "enemy_won": "Perdiste: el oponente hundió tu flota en {turn} disparos.",
        "report": "Reporte: {path}",
    },
    "en": {
        "title": "BATTLESHIP   turn {turn}   opponent: {opponent}",
        "enemy_map": "ENEMY MAP",
        "revealed_map": "ENEMY FLEET",
        "own_map": "YOUR FLEET",
        "afloat": "Afloat: {count} of 5",
        "legend": ". not fired at   # ship   A miss   T hit   H sunk   [ ] latest shot",
        "hint": "Hints: % chance of a ship (** certain). Best shot: {cell}",
        "preparing": "Preparing the exact count; it is slow only the first time...",
        "player_shot": "You fire at {cell}: {outcome}",
        "enemy_shot": "The opponent fires at {cell}: {outcome}",
        "A": "Miss",
        "T": "Hit",
        "H": "Sunk",
        "prompt": "Your shot (ROW;COLUMN): ",
        "player_won": "You win! You sank the enemy fleet in {turn} shots.",
        "enemy_won": "You lose: the opponent sank your fleet in {turn} shots.",
        "report": "Report: {path}",
    },
}
