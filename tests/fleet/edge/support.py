from tests.escuadra_io.forms import saved_forms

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
