"""The course's C header, as a Python opponent. Only a child loads this: see host.py."""

import ctypes
import os
from collections.abc import Callable
from ctypes import POINTER, Structure, c_char, c_int, c_void_p
from functools import partial

from escuadra_io.words import N_
from naval.board import Cell, Ship
from naval.edge.bots.link import Foul
from naval.layout import Layout


class _Coordenada(Structure):
    _fields_ = (("fila", c_int), ("columna", c_int))


class _Barco(Structure):
    _fields_ = (("posiciones", POINTER(_Coordenada)), ("largo", c_int))


_SIGNATURES = {
    "oponente_crear": (c_void_p, [POINTER(_Barco)]),
    "oponente_recibe_disparo": (c_char, [c_void_p, _Coordenada]),
    "oponente_realiza_disparo": (_Coordenada, [c_void_p]),
    "oponente_destruir": (None, [c_void_p]),
}


def c_factory(path: str, seed: int) -> Callable[[Layout], "Oponente"]:
    """What makes the opponent of this library. Raises Foul."""
    try:
        library = ctypes.CDLL(path)
    except OSError as error:
        message = N_(
            "cannot be loaded ({reason}); build it with gcc -shared oponente.o -o oponente.so"
        )
        reason = str(error).removeprefix(f"{path}: ")
        raise Foul.of("not_library", message, reason=reason) from None
    for name, (result, arguments) in _SIGNATURES.items():
        if not hasattr(library, name):
            raise Foul.of("no_symbol", N_("the opponent lacks the primitive {name}"), name=name)
        primitive = getattr(library, name)
        primitive.restype = result
        primitive.argtypes = arguments
    if os.name == "posix":  # in the exercise it is the main program that seeds rand()
        ctypes.CDLL(None).srand(ctypes.c_uint(seed))
    return partial(Oponente, library)


class Oponente:
    """An `oponente_t`. C counts rows and columns from 0."""

    def __init__(self, library: ctypes.CDLL, player_ships: Layout) -> None:
        self._c = library
        # The library may keep these pointers, so the arrays live as long as the opponent.
        self._cells = [_posiciones(ship) for ship in player_ships.ships]
        barcos = [_Barco(posiciones, len(posiciones)) for posiciones in self._cells]
        self._ships = (_Barco * len(barcos))(*barcos)
        self._handle = library.oponente_crear(self._ships)
        if not self._handle:
            raise Foul.of("no_memory", N_("oponente_crear returned NULL"))

    def receive_shot(self, cell: Cell) -> str:
        letter: bytes = self._c.oponente_recibe_disparo(self._handle, _coordenada(cell))
        return letter.decode("latin-1")

    def make_shot(self) -> Cell:
        shot = self._c.oponente_realiza_disparo(self._handle)
        return Cell(shot.fila + 1, shot.columna + 1)

    def destroy(self) -> None:
        self._c.oponente_destruir(self._handle)


def _coordenada(cell: Cell) -> _Coordenada:
    return _Coordenada(cell.row - 1, cell.column - 1)


def _posiciones(ship: Ship) -> ctypes.Array[_Coordenada]:
    return (_Coordenada * len(ship))(*map(_coordenada, ship))
