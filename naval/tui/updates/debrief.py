"""Going through a finished game, and starting the next."""

from dataclasses import replace

from naval.board import Cell
from naval.game import Side
from naval.layout import Layout
from naval.play.state import Debrief, Note, Position, State
from naval.solver.advice import worst
from naval.tui.updates.battle import begin, position
from naval.tui.updates.placing import layout, new_game, random_fleet


def press(state: State, past: Debrief, key: str) -> State:
    """The state after a key."""
    if key == "r":
        return _rematch(state, past.match.game.layout)
    if key == "n":
        return new_game(state, None)
    return replace(state, phase=replace(past, turn=_turn_after(past, key)))


def shot_at(past: Debrief, cell: Cell) -> Debrief:
    """The turn in which the player fired at the cell, if there was one."""
    turns = {shot.cell: turn for turn, shot in enumerate(past.match.game.player_shots, 1)}
    return replace(past, turn=turns.get(cell, past.turn))


def whole_game(past: Debrief) -> dict[Side, Position]:
    """Each side's shots. Nothing is known of how the player hides, so all fleets count alike."""
    return {
        "player": position(past.match),
        "enemy": Position(past.match.game.enemy_shots, "uniform"),
    }


def before_turn(past: Debrief) -> dict[Side, Position]:
    """What was known by each side that fired in the turn on show."""
    return {
        side: Position(shots[: past.turn - 1], hider)
        for side, (shots, hider) in whole_game(past).items()
        if past.turn and past.turn <= len(shots)
    }


def _rematch(state: State, fleet: Layout) -> State:
    """With the same fleet, unless the opponent has learnt it and would hardly miss a shot."""
    again = begin(state, fleet)
    if again.match and fleet in again.match.seen:
        fresh = layout(random_fleet(state.seed)).unwrap()
        return replace(begin(state, fresh), note=Note("fresh_fleet"))
    return again


def _turn_after(past: Debrief, key: str) -> int | None:
    """The turns form a ring with the end, so either arrow leads away from it."""
    ring = [None, *range(1, len(past.match.game.player_shots) + 1)]
    here = ring.index(past.turn)
    costliest = worst(past.moves.get("player", []))
    jumps = {str(rank): move.number for rank, move in enumerate(costliest, 1)}
    match key:
        case "right" | "down" | " ":
            return ring[(here + 1) % len(ring)]
        case "left" | "up":
            return ring[here - 1]
        case "home":
            return 1
        case "end" | "escape":
            return None
    return jumps.get(key, past.turn)
