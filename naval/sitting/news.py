"""What has happened, in the words that every screen uses.

>>> from naval import Cell, Layout, Shot
>>> game = Game(Layout(()), (Shot(Cell(2, 5), Outcome.HIT), Shot(Cell(1, 1), Outcome.MISS)))
>>> print(*latest_news(game, "player", "Ana"), sep="\\n")
You fire at B5: Hit
Ana fires at A1: Miss
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from returns.result import Failure

from escuadra_io.words import N_, _, ngettext
from naval.board import LENGTHS, Cell, Outcome, Ship, Shots, hit_cells
from naval.game import Game, Side
from naval.sitting.chart import name_of, outcome_word, wreck_in_doubt
from naval.sitting.match import OTHER, Match, steps_of
from naval.sitting.placing import Placing, clashing, placed
from naval.sitting.rules import Rule, Rules

_SHIP_NAMES = (N_("Carrier"), N_("Battleship"), N_("Cruiser"), N_("Submarine"), N_("Destroyer"))


class News(NamedTuple):
    """What one shot did, or one salvo. It prints as a line, of which a screen may style a part."""

    lead: str  # "You fire at B5: "
    outcome: str  # "Sunk"
    sinkings: Sequence[str]  # "You sank the Destroyer!"
    shots: Shots
    sunk_cells: frozenset[Cell]  # as far as the viewer knows them

    @property
    def sinking(self) -> str:
        return " ".join(self.sinkings)

    def __str__(self) -> str:
        told = self.lead + self.outcome
        return f"{told}. {self.sinking}" if self.sinking else told


def news(
    game: Game, viewer: Side, shooter: Side, name: str = "", naming: Callable[[Cell], str] = name_of
) -> list[News]:
    """The shooter's latest shot or salvo. `name` is what the viewer calls the other side.

    Under `again` the other's run may pass in an instant, so each of its shots has a line.
    """
    turn = next((shots for side, shots in reversed(game.turns) if side == shooter), ())
    ours = viewer == shooter
    name = name or _("The opponent")
    ships = _known_ships(game, viewer, shooter)

    def told(shots: Shots, lead: str, outcome: str) -> News:
        sunk = [shot.cell for shot in shots if shot.outcome == Outcome.SUNK]
        wrecks = [ship for cell in sunk for ship in ships if cell in ship]
        sinkings = _sinkings(len(sunk), wrecks, ships, ours)
        lead = lead.format(name=name, cell=naming(shots[-1].cell))
        return News(lead, outcome, sinkings, shots, frozenset(sunk).union(*wrecks))

    if turn[1:] and isinstance(game, Match) and Rule.SALVO in game.rules:
        lead = _("You fire a salvo: ") if ours else _("{name} fires a salvo: ")
        tally = _("{hits} of {count} on target").format(hits=len(hit_cells(turn)), count=len(turn))
        return [told(turn, lead, tally)]
    lead = _("You fire at {cell}: ") if ours else _("{name} fires at {cell}: ")
    shots = turn[-1:] if ours else turn
    return [told((shot,), lead, outcome_word(shot.outcome)) for shot in shots]


def latest_news(game: Game, viewer: Side, name: str = "") -> list[News]:
    """That of both sides, in the order fired."""
    sides = dict.fromkeys(turn.side for turn in game.turns[-2:])  # only one, for a player alone
    return [each for side in sides for each in news(game, viewer, side, name)]


def doubt(game: Game, viewer: Side, signs: Mapping[str, str]) -> str:
    """Right after a sinking, why a ship may read as x x x X X. `signs` has the map's marks."""
    if isinstance(game, Match) and game.wrecks(viewer):
        return ""
    shots = game.player_shots if viewer == "player" else game.enemy_shots
    latest = [shot for told in news(game, viewer, viewer) for shot in told.shots]
    if not any(wreck_in_doubt(shots[: shots.index(shot) + 1]) for shot in latest):
        return ""
    why = _("The {hit} by the wreck may be another ship's; it turns {sunk} once that is ruled out.")
    return why.format_map(signs)


def ending(game: Game, viewer: Side = "player", name: str = "") -> str:
    """How a finished game ended. `name` is what the viewer calls the other side."""
    resigned = game.resigned if isinstance(game, Match) else None
    if resigned == viewer:
        return _("You resigned.")
    if resigned:
        return _("{name} resigned.").format(name=name)
    shots = game.player_shots if game.winner == "player" else game.enemy_shots
    if isinstance(game, Match) and game.alone:
        return _("You sank the fleet in {count} shots.").format(count=len(shots))
    if game.winner == viewer:
        return _("You win! You sank the enemy fleet in {turn} shots.").format(turn=len(shots))
    return _("You lose: the opponent sank your fleet in {turn} shots.").format(turn=len(shots))


def step_caption(match: Match, step: int) -> str:
    """Which step of the review this is."""
    salvos = Rule.SALVO in match.rules
    caption = _("Salvo {step} of {steps}") if salvos else _("Shot {step} of {steps}")
    return caption.format(step=step, steps=steps_of(match))


def placing_fault(placing: Placing, rules: Rules) -> str:
    """Why the ships cannot stay as they are; nothing, if they can."""
    if isinstance(placed(placing), Failure):
        return _("Two ships overlap. Move one of them.")
    if clashing(placing, rules):
        return _("Two ships touch. Leave water between them, even at the corners.")
    return ""


def ship_name(lengths: Sequence[int], number: int) -> str:
    """Of one ship in a list. Of two that are as long, the second has a name of its own.

    >>> [ship_name([3, 2, 3], number) for number in range(3)]
    ['Cruiser', 'Destroyer', 'Submarine']
    """
    length = lengths[number]
    return _(_SHIP_NAMES[LENGTHS.index(length) + lengths[:number].count(length)])


def _known_ships(game: Game, viewer: Side, shooter: Side) -> Sequence[Ship]:
    """The shooter's targets whose place the viewer knows, in the order that gives their names."""
    if not isinstance(game, Match):
        return () if viewer == shooter else game.layout.ships
    # Two people must be told the same name, so for both it goes by the order of sinking.
    if viewer == shooter or (game.wrecks(shooter) and not game.level):
        return game.wrecks(shooter)
    return game.layout_of(OTHER[shooter]).ships


def _sinkings(count: int, wrecks: Sequence[Ship], ships: Sequence[Ship], ours: bool) -> list[str]:
    if count and not wrecks:
        return [ngettext("You sank a ship!", "You sank {count} ships!", count).format(count=count)]
    lengths = [len(ship) for ship in ships]
    told = _("You sank the {ship}!") if ours else _("Your {ship} is sunk!")
    return [told.format(ship=ship_name(lengths, ships.index(ship))) for ship in wrecks]
