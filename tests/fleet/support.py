import itertools

from hypothesis import strategies as st

from fleet import MILLENNIUM_FALCON, SHIPS, TIE_FIGHTER, VADER, X_WING, Fleet, Ship, turbo

FOUR = [TIE_FIGHTER, X_WING, VADER, MILLENNIUM_FALCON]
stats = st.integers(0, 600)
ships = st.builds(
    Ship, st.just("S"), stats, stats, stats, st.sampled_from([s.power for s in SHIPS])
)
NUMBERED = [TIE_FIGHTER._replace(durability=n) for n in range(7)]


INFINITE = {
    "cycle": lambda: Fleet.cycle(FOUR),
    "iterate": lambda: Fleet.iterate(turbo, X_WING),
    "generate": lambda: Fleet.generate(lambda: itertools.cycle(FOUR), infinite=True),
    "bare cycle": lambda: itertools.cycle(FOUR),
    "bare repeat": lambda: itertools.repeat(VADER),
    "joined": lambda: FOUR + Fleet.cycle(FOUR)[3::2],
}
