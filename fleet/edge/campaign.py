"""A campaign, with a progress bar where it turns out to be long."""

from collections.abc import Iterable, Mapping

from escuadra_io.words import _
from fleet.analysis.campaign import Campaign, best_campaign
from fleet.analysis.compare import USUAL_STRATEGIES
from fleet.ship import Ship
from fleet.strategies import Strategies


def campaign(
    rebels: Iterable[Ship],
    fleets: Mapping[str, Iterable[Ship]],
    strategies: Strategies = USUAL_STRATEGIES,
) -> Campaign:
    """Sends at most one rebel to each fleet, so that the least durability is left in all.

    Each rebel goes at most once, with its best strategy. One that would do no harm stays home.

    >>> from fleet import TIE_FIGHTER, VADER, X_WING
    >>> campaign([X_WING, VADER], {"Hoth": [TIE_FIGHTER], "Endor": [TIE_FIGHTER, X_WING]})
    2 rebels against 2 fleets of durability 700
    fleet  rebel                strategy  knocked out  left  change
    Hoth   -                    -                   0   200       0
    Endor  Nave de Darth Vader  weak                0   250    -250
    At home: X Wing
    Durability left: 450 (250 less)
    """
    from escuadra_io.edge.progress import progress_bar  # rich would slow down `import fleet`

    with progress_bar(_("Campaign")) as report:
        return best_campaign(rebels, fleets, strategies, report)
