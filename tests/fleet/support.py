import itertools

from hypothesis import strategies as st

from fleet import MILLENNIUM_FALCON, SHIPS, TIE_FIGHTER, VADER, X_WING, Fleet, Ship, turbo
from tests.escuadra_io.forms import saved_forms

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


HEADER = ("nombre", "durabilidad", "escudo", "ataque", "poder")
ROWS = [
    ("TIE Fighter", 200, 100, 50, "Turbo"),
    ("X Wing", 300, 150, 100, "reparación de emergencia"),
]
FORMS = saved_forms(HEADER, ROWS)

COUNTS = """Nombre;Cantidad;Durabilidad;Escudo;Ataque;Poder
TIE Fighter;12;200;100;50;turbo
TIE Bomber;3;260;80;320;repair
Star Destroyer;1;2000;380;550;repair
"""
FLEETS = """Flota;Nombre;Durabilidad;Escudo;Ataque;Poder
Hoth;TIE Fighter;200;100;50;turbo
Hoth;TIE Bomber;260;80;320;repair
Endor;Star Destroyer;2000;380;550;repair
"""
