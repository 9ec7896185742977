"""An opponent in a C library with the course's header. C counts rows and columns from 0."""

import ctypes
import os
from ctypes import POINTER, Structure, c_char, c_int, c_void_p
from pathlib import Path

from returns.result import Failure, Result, Success

from escuadra_io.pure.problems import Problem
from naval.board import Cell, Ship
from naval.layout import Layout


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


def load_library(path: str, seed: int) -> Result[ctypes.CDLL, Problem]:
    """The library with its four primitives typed. docs/naval.md says how to build one."""
    if not Path(path).exists():
        return Failure(Problem("missing"))
    try:
        library = ctypes.CDLL(str(Path(path).resolve()))
    except OSError as error:
        reason = str(error).rpartition(": ")[2]
        return Failure(Problem("not_library", details={"reason": reason}))
    for name, (result, arguments) in _PRIMITIVES.items():
        if not hasattr(library, name):
            return Failure(Problem("no_symbol", details={"name": name}))
        primitive = getattr(library, name)
        primitive.restype = result
        primitive.argtypes = arguments
    if os.name == "posix":  # in the exercise it is the main program that seeds rand()
        ctypes.CDLL(None).srand(ctypes.c_uint(seed))
    return Success(library)


class Native:
    """A loaded library as an `Opponent`."""

    def __init__(self, library: ctypes.CDLL, player_ships: Layout) -> None:
        self._library = library
        # The library may keep these pointers, so the arrays live as long as the opponent.
        self._cells = [_posiciones(ship) for ship in player_ships.ships]
        barcos = [_Barco(posiciones, len(posiciones)) for posiciones in self._cells]
        self._ships = (_Barco * len(barcos))(*barcos)
        self._handle = library.oponente_crear(self._ships)
        if not self._handle:
            raise MemoryError("oponente_crear returned NULL")

    def receive_shot(self, cell: Cell) -> str:
        letter: bytes = self._library.oponente_recibe_disparo(self._handle, _coordenada(cell))
        return letter.decode("latin-1")

    def make_shot(self) -> Cell:
        shot = self._library.oponente_realiza_disparo(self._handle)
        return Cell(shot.fila + 1, shot.columna + 1)

    def destroy(self) -> None:
        self._library.oponente_destruir(self._handle)


def _posiciones(ship: Ship) -> ctypes.Array[_Coordenada]:
    array_type = _Coordenada * len(ship)
    return array_type(*map(_coordenada, ship))


def _coordenada(cell: Cell) -> _Coordenada:
    return _Coordenada(cell.row - 1, cell.column - 1)
