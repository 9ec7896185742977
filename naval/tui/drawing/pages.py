"""The pages that take the maps' place: the keys, and the record."""

from collections.abc import Sequence
from statistics import mean

from rich.text import Text
from toolz import groupby

from naval.play.state import Played, State
from naval.players.levels import LEVELS
from naval.tui.drawing.parts import Room, lines
from naval.views.phrases import Phrases


def help_page(phrase: str, say: Phrases) -> Text:
    """The keys of one screen, which this phrase lists, and then those of every screen."""

    def row(line: str) -> Text:
        keys, separator, meaning = line.partition(" = ")
        return Text.assemble((f"{keys:<16}", "bold"), meaning) if separator else Text(line)

    text = f"{say[phrase]}\n\n{say['help_always']}"
    return lines([Text(say["keys"], "bold underline"), "", *map(row, text.splitlines())])


def record_page(state: State, room: Room, say: Phrases) -> Text:
    """A row for each level, and one more for its games with hints."""
    groups = groupby(lambda game: (game.level, game.hinted), state.record)
    width = 14 if room.two_maps else 6
    columns = say["record_columns" if room.two_maps else "short_columns"].split("|")

    def row(name: str, *figures: str) -> str:
        return f"{name:<11}" + "".join(f"{figure:>{width}}" for figure in figures)

    rows = [
        row(f"{say[level]}{' *' if hinted else ''}", *_figures(groups.get((level, hinted), [])))
        for level in LEVELS
        for hinted in (False, True)
        if not hinted or (level, hinted) in groups
    ]
    return lines(
        [
            Text(say["record"], "bold underline"),
            "",
            Text(row(*columns), "bold"),
            *rows,
            "",
            Text(say["record_legend"], "dim"),
            "",
            _memory(state, say),
        ]
    )


def tally_line(state: State, say: Phrases) -> str:
    """Wins and losses against the level that is chosen."""
    results = [game.won for game in state.record if game.level == state.level]
    return say["tally"].format(wins=results.count(True), losses=results.count(False))


def memory_line(state: State, say: Phrases) -> str:
    """What the next game has to do with the player's past fleets."""
    if not state.remembers:
        return say["memory_off"]
    if not LEVELS[state.level].learns:
        return say["memory_for_expert"]
    return say["memory_seeded" if state.seeded else "memory_used"].format(count=len(state.seen))


def _memory(state: State, say: Phrases) -> str:
    return say["memory_is_on" if state.remembers else "memory_is_off"].format(count=len(state.seen))


def _figures(games: Sequence[Played]) -> tuple[str, ...]:
    wins = [game.shots for game in games if game.won]
    average = f"{mean(game.shots for game in games):.1f}" if games else "-"
    best = str(min(wins)) if wins else "-"
    return str(len(wins)), str(len(games) - len(wins)), average, best
