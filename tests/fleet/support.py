from hypothesis import strategies as st

from fleet import MILLENNIUM_FALCON, SHIPS, TIE_FIGHTER, VADER, X_WING, Ship

FOUR = [TIE_FIGHTER, X_WING, VADER, MILLENNIUM_FALCON]
stats = st.integers(0, 600)
ships = st.builds(
    Ship, st.just("S"), stats, stats, stats, st.sampled_from([s.power for s in SHIPS])
)
