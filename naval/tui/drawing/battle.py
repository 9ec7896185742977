"""The battle: both maps, the ships left, and the log."""

from rich.text import Text

from naval.board import LENGTHS, Shot, Shots, sinkings, unfired
from naval.game import Game
from naval.play.state import Battle, State
from naval.solver.deduction import ships_left
from naval.tui.drawing.captions import (
    afloat_line,
    fleet_line,
    last_of,
    legend,
    outcome,
    per_cent,
    score,
    waiting,
)
from naval.tui.drawing.charts import Squares, chart, heated, marked, picking
from naval.tui.drawing.pages import memory_line
from naval.tui.drawing.parts import Panel, Room, Scene, lines
from naval.tui.updates.battle import position
from naval.tui.updates.cells import name_of
from naval.views.maps import hidden_marks, open_marks
from naval.views.phrases import Phrases

_LOG = 3  # the earlier turns that fit in 80x24


def battle_scene(state: State, fight: Battle, room: Room, say: Phrases) -> Scene:
    game = fight.match.game
    squares = marked(hidden_marks(game.player_shots), last_of(game.player_shots))
    heat = _heat(state, fight) if fight.heat else {}
    drawn = chart(picking(squares | heat, fight.cursor), room.zoom, fight.cursor)
    theirs = enemy_panel(game, room, say)._replace(inside=drawn, live=True)
    return Scene(
        panels=(theirs, own_panel(game, room, say)),
        legend=Text(say["heat_legend"]) if heat else legend(say),
        note=_status(state, fight, say),
        prompt=_prompt(fight, room, say),
    )


def enemy_panel(game: Game, room: Room, say: Phrases) -> Panel:
    """What the player knows of the enemy. A length that is not certain is a question mark."""
    shots = game.player_shots
    certain = ships_left(shots).afloat
    doubtful = len(LENGTHS) - sinkings(shots) - len(certain)
    left = afloat_line([*certain, *["?"] * doubtful], say)
    log = _log(shots, say["you"], room, say) if room.two_maps else _last_shots(game, say)
    drawn = chart(marked(hidden_marks(shots), last_of(shots)), room.zoom)
    return Panel(say["enemy_map"], drawn, score(shots, say), lines([left, *log]))


def own_panel(game: Game, room: Room, say: Phrases) -> Panel:
    shots = game.enemy_shots
    left = fleet_line(game.layout, shots, say)
    log = _log(shots, say["opponent"], room, say) if room.two_maps else _last_shots(game, say)
    drawn = chart(marked(open_marks(game.layout, shots), last_of(shots), game.layout), room.zoom)
    return Panel(say["own_map"], drawn, score(shots, say), lines([left, *log]))


def _heat(state: State, fight: Battle) -> Squares:
    """Until the new odds come, those of the shot before stay, or the map would blink."""
    now = position(fight.match)
    advice = state.odds.get(now) or state.odds.get(now._replace(shots=now.shots[:-1]))
    if not advice:
        return {}
    fresh = unfired(now.shots)
    return {cell: square for cell, square in heated(advice).items() if cell in fresh}


def _log(shots: Shots, who: str, room: Room, say: Phrases) -> list[Text]:
    """The latest shot first."""
    if not shots:
        return []
    *earlier, latest = shots
    word = say["turn"]
    past = [
        Text(f"{_entry(f'{word} {turn}', shot)} {say[shot.outcome]}", "dim")
        for turn, shot in enumerate(earlier, 1)
    ]
    gap = [Text()] if room.spare >= 0 else []
    return [*gap, _told(who, latest, say), *past[::-1][: _LOG + max(room.spare, 0)]]


def _last_shots(game: Game, say: Phrases) -> list[Text]:
    sides = {say["you"]: game.player_shots, say["opponent"]: game.enemy_shots}
    return [_told(who, shots[-1], say) for who, shots in sides.items() if shots]


def _told(who: str, shot: Shot, say: Phrases) -> Text:
    return Text.assemble((_entry(who, shot), "bold"), outcome(shot, say))


def _entry(label: str, shot: Shot) -> str:
    return f"{label:<9} {name_of(shot.cell):<4}{f'({shot.cell})':<8}"


def _status(state: State, fight: Battle, say: Phrases) -> Text:
    """What the player is waiting for, or the hint; before the first shot, what is remembered."""
    advice = state.odds.get(position(fight.match))
    thinking = fight.match.game.turn == "enemy"
    if thinking and state.no_solver:
        return Text(say["no_opponent"], "bold")
    if thinking or ((fight.hint or fight.heat) and not advice):
        return waiting(state, "thinking", say)
    if fight.hint and advice and advice.best:
        chance = per_cent(advice.odds[advice.best])
        return Text(say["hint"].format(cell=name_of(advice.best), chance=chance), "bold")
    if fight.match.game.shots:
        return Text()
    if fight.match.game.layout in fight.match.seen:
        return Text(say["known_fleet"], "bold")
    return Text(memory_line(state, say), "dim")


def _prompt(fight: Battle, room: Room, say: Phrases) -> Text:
    if fight.typed:
        how = say["how_to_finish"] if room.two_maps else ""
        return Text.assemble(say["shot"], (fight.typed, "bold"), (" ", "reverse"), (how, "dim"))
    if fight.waiting:
        return Text(say["waiting"].format(cells=" ".join(map(name_of, fight.waiting))))
    aimed = f"{name_of(fight.cursor):<3}"
    how = say["how_to_aim" if room.two_maps else "how_to_type"]
    return Text.assemble(say["shot"], (aimed, "bold"), "   ", (how, "dim"))
