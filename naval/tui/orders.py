"""Carrying out what an update has asked for."""

import os
from dataclasses import replace

from returns.pipeline import is_successful

from escuadra_io.edge.files import check_output, write_file
from naval.edge.storage.keeper import Keeper, noting
from naval.edge.storage.memory import forget
from naval.edge.storage.record import change_record
from naval.edge.storage.saves import discard
from naval.play.state import Note, Offer, Order, Placing, State
from naval.tui.updates import battle, placing


def obey(keeper: Keeper, state: State) -> State:
    """The state once its order, if it has one, is done."""
    done = replace(state, order=None)
    match state.order:
        case Order("resume", path):
            return _resume(keeper, done, path)
        case Order("discard", path):
            return noting(_offer_no_more(done), discard(path), path)
        case Order("write", path):
            return _write_fleet(keeper, done, path, may_replace=False)
        case Order("replace", path):
            return _write_fleet(keeper, done, path, may_replace=True)
        case Order("switch"):
            return _switch_memory(keeper, done)
        case Order("forget"):
            erased = forget(keeper.folder.memory)
            done = keeper.read(replace(done, note=Note("forgotten")))
            return noting(done, erased, keeper.folder.memory)
        case Order("read"):
            return keeper.read(done)
    return state


def _resume(keeper: Keeper, state: State, path: str) -> State:
    """The save is read again, as another game may have taken it up since it was offered."""
    found = keeper.hold(path)
    match = found.value_or(None)
    if match:
        return battle.enter(state, match)
    keeper.close()
    return noting(replace(_offer_no_more(state), note=Note("gone")), found, path)


def _offer_no_more(state: State) -> State:
    offer = state.phase
    assert isinstance(offer, Offer)
    others = offer.games[1:]
    if not others:
        return placing.new_game(state, offer.fleet)
    return replace(state, phase=replace(offer, games=others))


def _write_fleet(keeper: Keeper, state: State, typed: str, may_replace: bool) -> State:
    """A file that the game itself uses is refused, and any other is replaced only by consent."""
    path = os.path.expanduser(typed)  # noqa: PTH111 (Path would drop a final slash)
    in_use = (keeper.ships, keeper.save, keeper.path, keeper.folder.record, keeper.folder.memory)
    allowed = check_output(path, *in_use)
    if is_successful(allowed) and os.path.lexists(path) and not may_replace:
        return replace(state, note=Note("ask_replace", path=path), question=Order("replace", path))
    written = allowed.bind(lambda _: write_file(path, _ships_file(state)))
    return noting(replace(state, note=Note("written", path=path)), written, path)


def _ships_file(state: State) -> bytes:
    phase = state.phase
    assert not isinstance(phase, Offer)
    if isinstance(phase, Placing):
        return f"{placing.layout(phase).unwrap()}\n".encode()
    return f"{phase.match.game.layout}\n".encode()


def _switch_memory(keeper: Keeper, state: State) -> State:
    path = keeper.folder.record
    changed = change_record(path, lambda record: record._replace(remembers=not state.remembers))
    return noting(keeper.read(state), changed, path)
