"""A finished game: both fleets in view, each shot beside its odds, and the verdicts."""

from rich.text import Text

from naval.board import Outcome, Shots
from naval.game import Side
from naval.play.state import Debrief, State
from naval.solver.advice import Advice, Move, worst
from naval.tui.drawing.captions import fleet_line, last_of, outcome, per_cent, score, waiting
from naval.tui.drawing.charts import STYLES, Square, Squares, chart, heated, marked, picking
from naval.tui.drawing.parts import Panel, Room, Scene, choice, lines
from naval.tui.updates.cells import name_of
from naval.tui.updates.debrief import before_turn, whole_game
from naval.views.maps import hidden_marks, open_marks, square
from naval.views.phrases import Phrases

_BANNERS = {"player": "bold #ffffff on #008700", "enemy": STYLES[Outcome.SUNK]}


def debrief_scene(state: State, past: Debrief, room: Room, say: Phrases) -> Scene:
    game = past.match.game
    turns = len(game.player_shots)
    assert game.winner
    result = say[f"{game.winner}_won"].format(turn=turns)
    prompt = Text(f" {result} ", _BANNERS[game.winner])
    if past.turn:
        prompt = Text.assemble(
            (say["turn_of"].format(turn=past.turn, turns=turns), "bold"),
            "   ",
            (say["turn_legend"] if room.two_maps else "", "dim"),
        )
    panels = (_panel(state, past, "player", room, say), _panel(state, past, "enemy", room, say))
    return Scene(panels=panels, prompt=prompt)


def _panel(state: State, past: Debrief, side: Side, room: Room, say: Phrases) -> Panel:
    """The map that this side fired at: in the turn on show, or at the end."""
    fleet = past.match.enemy if side == "player" else past.match.game.layout
    shots = whole_game(past)[side].shots[: past.turn]
    before = before_turn(past).get(side)
    if before:
        squares, first = _one_shot(shots, state.odds.get(before), say)
    else:
        squares = marked(open_marks(fleet, shots), last_of(shots), fleet)
        first = fleet_line(fleet, shots, say)
    title = say["revealed_map" if side == "player" else "own_map"]
    under = lines([first, *_verdict(state, past, side, say)])
    return Panel(title, chart(squares, room.zoom), score(shots, say), under, live=side == "player")


def _one_shot(shots: Shots, advice: Advice | None, say: Phrases) -> tuple[Squares, Text]:
    """The last of these shots on the map as it was known before it, and a line about it."""
    shot = shots[-1]
    squares = marked(hidden_marks(shots[:-1]))
    told = Text.assemble((f"{name_of(shot.cell)} ", "bold"), outcome(shot, say))
    if advice and advice.best:
        odds = advice.odds
        move = Move(len(shots), shot, odds[shot.cell], advice.best, odds[advice.best])
        squares = picking(squares | heated(advice), advice.best)
        told.append(f" {_odds(move, say)}")
    fired = Square(square(shot.outcome, latest=True), STYLES[shot.outcome])
    return squares | {shot.cell: fired}, told


def _verdict(state: State, past: Debrief, side: Side, say: Phrases) -> list[Text | str]:
    moves = past.moves.get(side)
    if moves is None:
        return ["", waiting(state, "reviewing", say)]
    costliest = worst(moves)
    return [
        Text(say[f"{side}_shots"], "bold underline"),
        say["skill"].format(hits=sum(move.given_up for move in moves)),
        say["luck"].format(hits=sum(move.luck for move in moves)),
        say["costliest" if costliest else "flawless"],
        *(_costly(rank, move, side, say) for rank, move in enumerate(costliest, 1)),
    ]


def _costly(rank: int, move: Move, side: Side, say: Phrases) -> Text:
    text = f"{say['turn']} {move.number}: {name_of(move.shot.cell)} {_odds(move, say)}"
    return choice(str(rank), text) if side == "player" else Text(text)


def _odds(move: Move, say: Phrases) -> str:
    phrase = say["odds" if move.given_up else "best_odds"]
    return phrase.format(
        chance=per_cent(move.chance),
        best=name_of(move.best),
        best_chance=per_cent(move.best_chance),
    )
