"""The program in which a C opponent lives, so that a hang, an exit or a crash spares the game.

Each line of its input calls a method of `Library`. Each reply goes to its output after a mark,
which tells it from what the library prints. It imports nothing of ours, and so starts quickly.
"""

import ctypes
import json
import os
import sys
from ctypes import POINTER, Structure, c_char, c_int, c_void_p

Pair = list[int]  # a row and a column, counted from 0 as C does


class _Coordenada(Structure):
    _fields_ = (("fila", c_int), ("columna", c_int))


class _Barco(Structure):
    _fields_ = (("posiciones", POINTER(_Coordenada)), ("largo", c_int))


_PRIMITIVES = {
    "oponente_crear": (c_void_p, [POINTER(_Barco)]),
    "oponente_recibe_disparo": (c_char, [c_void_p, _Coordenada]),
    "oponente_realiza_disparo": (_Coordenada, [c_void_p]),
    "oponente_destruir": (None, [c_void_p]),
}


class Library:
    """The four primitives of the course's header, over values that JSON can carry."""

    def dlopen(self, path: str, seed: int) -> dict[str, str]:
        """Nothing if all is well; otherwise the `reason`, or the primitive that is `lacking`."""
        try:
            self._c = ctypes.CDLL(path)
        except OSError as error:
            return {"reason": str(error).removeprefix(f"{path}: ")}
        for name, (result, arguments) in _PRIMITIVES.items():
            if not hasattr(self._c, name):
                return {"lacking": name}
            primitive = getattr(self._c, name)
            primitive.restype = result
            primitive.argtypes = arguments
        if os.name == "posix":  # in the exercise it is the main program that seeds rand()
            ctypes.CDLL(None).srand(ctypes.c_uint(seed))
        return {}

    def oponente_crear(self, ships: list[list[Pair]]) -> bool:
        # The library may keep these pointers, so the arrays live as long as the opponent.
        self._cells = [_posiciones(ship) for ship in ships]
        barcos = [_Barco(posiciones, len(posiciones)) for posiciones in self._cells]
        self._ships = (_Barco * len(barcos))(*barcos)
        self._handle = self._c.oponente_crear(self._ships)
        return bool(self._handle)

    def oponente_recibe_disparo(self, cell: Pair) -> str:
        letter: bytes = self._c.oponente_recibe_disparo(self._handle, _Coordenada(*cell))
        return letter.decode("latin-1")

    def oponente_realiza_disparo(self) -> Pair:
        shot = self._c.oponente_realiza_disparo(self._handle)
        return [shot.fila, shot.columna]

    def oponente_destruir(self) -> None:
        self._c.oponente_destruir(self._handle)


def serve(mark: str) -> None:
    library = Library()
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb", 0) as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # or a scanf in C would eat a request
        for request in requests:
            name, *arguments = json.loads(request)
            reply = getattr(library, name)(*arguments)
            replies.write(f"{mark}{json.dumps(reply)}\n".encode())


def _posiciones(ship: list[Pair]) -> ctypes.Array[_Coordenada]:
    array_type = _Coordenada * len(ship)
    return array_type(*(_Coordenada(*cell) for cell in ship))


if __name__ == "__main__":
    serve(mark=sys.argv[1])
