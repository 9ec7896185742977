"""What `naval review` says of a game."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, zip_longest

from escuadra_io.display import Table, counted
from naval.board import hit_cells
from naval.solver.advice import Move, worst
from naval.views.phrases import Phrases

REVIEW_PHRASES: Mapping[str, Phrases] = {
    "es": {
        "you": "Tú",
        "opponent": "Oponente",
        "turn": "turno",
        "odds": "prob.",
        "best": "mejor",
        "hit": "acierto",
        "shot": "disparo",
        "hits": "aciertos",
        "score": "{name}: {hits} en {shots}",
        "skill": "  Habilidad: {given_up:.2f} aciertos cedidos frente al mejor disparo",
        "luck": "  Suerte: {luck:+.2f} aciertos frente a la suma de las probabilidades",
        "worst": "  Peor: el disparo {move.number} a {move.shot.cell} tenía {move.chance:.1%}, "
        "y {move.best} tenía {move.best_chance:.1%}",
        "skill_title": "Habilidad: probabilidad cedida (menos es mejor)",
        "luck_title": "Suerte: aciertos sobre la suma de las probabilidades",
    },
    "en": {
        "you": "You",
        "opponent": "Opponent",
        "turn": "turn",
        "odds": "odds",
        "best": "best",
        "hit": "hit",
        "shot": "shot",
        "hits": "hits",
        "score": "{name}: {hits} in {shots}",
        "skill": "  Skill: {given_up:.2f} hits' worth of odds given up",
        "luck": "  Luck: {luck:+.2f} hits against the sum of the odds",
        "worst": "  Worst: shot {move.number} at {move.shot.cell} had {move.chance:.1%}, "
        "where {move.best} had {move.best_chance:.1%}",
        "skill_title": "Skill: odds given up (less is better)",
        "luck_title": "Luck: hits above the sum of the odds",
    },
}


def moves_table(sides: Mapping[str, Sequence[Move]], lang: str = "en") -> Table:
    """A row for each turn: each named side's shot and its odds, then the best cell and its odds.

    >>> from naval import Cell, Outcome, Shot
    >>> move = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.214)
    >>> print(moves_table({"You": [move], "Opponent": []}).text())
    turn    You  odds  best   odds  Opponent  odds  best  odds
       1  1;1 T  8.0%   5;5  21.4%
    """
    say = REVIEW_PHRASES[lang]
    beside_a_shot = say["odds"], say["best"], say["odds"]
    header = [say["turn"], *chain.from_iterable((name, *beside_a_shot) for name in sides)]
    turns = zip_longest(*sides.values())
    rows = [
        [number, *chain.from_iterable(map(_cells, moves))] for number, moves in enumerate(turns, 1)
    ]
    return Table("", header, rows, numbers=header)


def verdict(name: str, moves: Sequence[Move], lang: str = "en") -> Iterator[str]:
    """The lines that sum up one side's game.

    >>> from naval import Cell, Outcome, Shot
    >>> move = Move(1, Shot(Cell(1, 1), Outcome.HIT), 0.08, Cell(5, 5), 0.214)
    >>> print(*verdict("You", [move]), sep="\\n")
    You: 1 hit in 1 shot
      Skill: 0.13 hits' worth of odds given up
      Luck: +0.92 hits against the sum of the odds
      Worst: shot 1 at 1;1 had 8.0%, where 5;5 had 21.4%
    """
    say = REVIEW_PHRASES[lang]
    hits = counted(len(hit_cells(move.shot for move in moves)), say["hit"])
    yield say["score"].format(name=name, hits=hits, shots=counted(len(moves), say["shot"]))
    yield say["skill"].format(given_up=sum(move.given_up for move in moves))
    yield say["luck"].format(luck=sum(move.luck for move in moves))
    for move in worst(moves):
        yield say["worst"].format(move=move)


def _cells(move: Move | None) -> tuple[str, ...]:
    if move is None:  # the game stopped before this side's shot
        return "", "", "", ""
    shot = f"{move.shot.cell} {move.shot.outcome}"
    return shot, f"{move.chance:.1%}", str(move.best), f"{move.best_chance:.1%}"
