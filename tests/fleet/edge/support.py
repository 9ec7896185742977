from tests.escuadra_io.forms import saved_forms

HEADER = ("nombre", "durabilidad", "escudo", "ataque", "poder")
ROWS = [
    ("TIE Fighter", 200, 100, 50, "Turbo"),
    ("X Wing", 300, 150, 100, "reparación de emergencia"),
]
FORMS = saved_forms(HEADER, ROWS)
