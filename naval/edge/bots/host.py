"""The child in which a user's Python code or C library lives, trusted with nothing it returns."""

import inspect
import operator
import os
import pickle
import random
import reprlib
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib import import_module, util
from pathlib import Path
from threading import Lock
from time import perf_counter
from types import ModuleType
from typing import Any, BinaryIO, NamedTuple

from returns.result import Failure, Success

from escuadra_io.edge.child import private_streams, python_calling, python_environment
from escuadra_io.edge.files import missing
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.board import DIRECTIONS, Cell, Outcome, Shots, ship_from
from naval.edge.bots.link import Clock, Foul, Link
from naval.edge.bots.rounds import Deal, Score, play_round
from naval.layout import Entry, Layout, LayoutError, layout_of
from naval.players.hiders import hiding_rng
from naval.players.shooters import Shooter
from naval.solver.machine_code import ON_LOADING

Source = str | bytes  # module:function, or a pickle

NOT_LOADED = N_("cannot be loaded: {reason}")
_FAILED = N_("the opponent failed: {reason}")
_FAR = 10**18  # Python refuses to print an integer of thousands of digits
_STANDARD_LIBRARY = sysconfig.get_path("stdlib")
_NOT_THEIRS = (str(Path(__file__).parents[2]), _STANDARD_LIBRARY, "<frozen")


class Loaded(NamedTuple):
    """What a function turned out to be."""

    shoots: bool  # or else it is, perhaps, an opponent's factory
    learns: bool
    files: tuple[str, ...]


def start_host(terminal: bool) -> Link:
    """A new child that serves a Host. It may be lent our `terminal`."""
    lent = [os.dup(0), os.dup(1)] if terminal and sys.platform != "win32" else []
    try:
        return Link(
            python_calling(serve, lent), pickle.load, env=python_environment(), pass_fds=lent
        )
    finally:
        for descriptor in lent:
            os.close(descriptor)


def serve(lent: Sequence[int]) -> None:
    """In the child: answers until its input ends. A Problem that is raised is a reply."""
    requests, replies = private_streams()
    host = Host(replies, lent)
    ON_LOADING.append(host.solver_loading)
    with suppress(EOFError, BrokenPipeError), requests, replies:
        host.say("started")
        while True:
            method, arguments = pickle.load(requests)
            try:
                for reply in getattr(host, method)(*arguments):
                    host.say(reply)
            except Problem as problem:
                host.say(problem)


class Host:
    """Holds one function: a shooter, a learner, a hider or an opponent's factory.

    Each method from `load` on is a request, and yields its replies.
    """

    _function: Callable[..., Any]
    _learns: bool

    def __init__(self, replies: BinaryIO, lent: Sequence[int]) -> None:
        self._replies = replies
        self._lent = lent
        self._opponent: Any = None
        self._speaking = Lock()  # a bot may call the solver from threads of its own
        self._loads: list[float] = []  # when each began; one load may hold others
        self._seconds_loading = 0.0

    def say(self, reply: object) -> None:
        with self._speaking:
            self._replies.write(pickle.dumps(reply))
            self._replies.flush()

    def solver_loading(self, begins: bool) -> None:
        """The bot's clock stops while our solver is being loaded or compiled."""
        if begins:
            if not self._loads:
                self.say(Clock.STOP)
            self._loads.append(perf_counter())
            return
        start = self._loads.pop()
        if not self._loads:
            self._seconds_loading += perf_counter() - start
            self.say(Clock.GO)

    def load(self, source: Source, path: Sequence[str], seed: int | None) -> Iterator[Loaded]:
        sys.path[:0] = path
        _seed_globals("global")
        if seed is not None:  # it is an opponent, which may ask a person what to do
            random.seed(seed)
            self._borrow(0)
        with _their_code("not_loaded", NOT_LOADED):
            module = _module(source) if isinstance(source, str) else None
            function = _named(module, source) if isinstance(source, str) else pickle.loads(source)
        self._function = function
        self._learns = _takes(function, 1) and not _takes(function, 2)
        modules = [*filter(_is_users_own, list(sys.modules.values())), module]
        files = tuple(filter(None, map(_file, modules)))
        yield Loaded(_is_shooter(function), self._learns, files)

    def load_library(self, path: str, seed: int) -> Iterator[None]:
        from naval.edge.bots.library import c_factory

        self._function = c_factory(path, seed)
        yield None

    def pack(self) -> Iterator[bytes]:
        """The function, for a cluster."""
        yield pack(self._function, remote=True)

    # As a shooter or a hider.

    def play(self, deals: Sequence[Deal]) -> Iterator[Score]:
        """Whole games, as a request for each shot would cost more than most shots do."""
        for deal in deals:
            try:
                shooter = self._shooter(deal.seed, deal.earlier)
            except Foul as foul:
                yield Score(foul=foul)
            else:
                yield play_round(shooter, deal, lambda: perf_counter() - self._seconds_loading)

    def begin(self, seed: int, earlier: tuple[Layout, ...], rng: random.Random) -> Iterator[None]:
        """A game that goes a shot at a time."""
        self._shoot = self._shooter(seed, earlier)
        self._rng = rng
        yield None

    def shoot(self, shots: Shots) -> Iterator[Cell]:
        yield self._shoot(shots, self._rng)

    def hide(self, seed: int) -> Iterator[Layout]:
        _seed_globals(f"global layout {seed}")
        yield as_layout(_call(self._function, hiding_rng(seed)))

    def _shooter(self, seed: int, earlier: tuple[Layout, ...]) -> Shooter:
        _seed_globals(f"global {seed}")
        shooter = _call(self._function, earlier) if self._learns else self._function
        if not callable(shooter):
            message = N_(
                "returned {text}, not a shooter; a shooter takes (shots, rng), "
                "and a function of one argument must return one"
            )
            raise Foul.of("no_shooter", message, text=shown(shooter))

        def checked(shots: Shots, rng: random.Random) -> Cell:
            reply = _call(shooter, shots, rng)
            cell = _as_cell(reply)
            if cell is None:
                message = N_("returned {text}, not a cell, on shot {shot}")
                raise Foul.of("no_cell", message, text=shown(reply), shot=len(shots) + 1)
            return cell

        return checked

    # As an opponent: the four primitives.

    def create(self, player_ships: Layout) -> Iterator[None]:
        self._borrow(1)
        with _their_code("failed", _FAILED):
            self._opponent = self._function(player_ships)
            for name in "receive_shot", "make_shot", "destroy":
                if not hasattr(self._opponent, name):
                    message = N_("the opponent lacks the primitive {name}")
                    raise Foul.of("no_symbol", message, name=name)
        yield None

    def receive_shot(self, cell: Cell) -> Iterator[Outcome]:
        with _their_code("failed", _FAILED):  # even comparing a reply may run some
            reply = self._opponent.receive_shot(cell)
            outcomes = [each for each in Outcome if isinstance(reply, str) and reply == each]
        if not outcomes:
            message = N_(
                "the opponent answered {text} to the shot {cell}; it must answer A, T or H"
            )
            raise Foul.of("unknown_answer", message, text=shown(reply), cell=cell)
        yield outcomes[0]

    def make_shot(self) -> Iterator[Cell]:
        with _their_code("failed", _FAILED):
            reply = self._opponent.make_shot()
            cell = _as_cell(reply)
        if cell is None:
            message = N_("the opponent returned {text} in place of a cell (row, column)")
            raise Foul.of("no_cell", message, text=shown(reply))
        yield cell

    def destroy(self) -> Iterator[None]:
        with _their_code("failed", _FAILED):
            if hasattr(self._opponent, "destroy"):  # `create` may have failed
                self._opponent.destroy()
        yield None

    def _borrow(self, stream: int) -> None:
        """Takes the parent's stdin (0) or stdout (1). Windows lends only its console's keyboard."""
        if self._lent:
            os.dup2(self._lent[stream], stream)
        elif stream == 0 and sys.platform == "win32":
            with suppress(OSError):
                os.dup2(os.open("CONIN$", os.O_RDWR), 0)
                sys.stdin = os.fdopen(0, closefd=False)


# Finding the code, and sending it.


def pack(function: object, remote: bool) -> bytes:
    """A function as a pickle. For a cluster, the user's own modules must travel with it."""
    import cloudpickle

    modules = (sys.modules.get(getattr(part, "__module__", "")) for part in _parts(function))
    with ExitStack() as undo:
        if remote:
            for module in set(filter(_is_users_own, modules)):
                cloudpickle.register_pickle_by_value(module)
                undo.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            return bytes(cloudpickle.dumps(function))
        except Exception as error:
            message = N_("cannot be sent to another process: {reason}")
            raise Foul.of("not_sent", message, reason=summary(error)) from error


def _parts(function: object) -> Iterator[object]:
    """The function and, if it is a `partial`, all that it holds."""
    yield function
    if isinstance(function, partial):
        for part in (function.func, *function.args, *function.keywords.values()):
            yield from _parts(part)


def _module(spec: str) -> ModuleType:
    """That of `folder/file.py:name`, or of `module:name`, which is looked for here first."""
    place = Path(spec.rpartition(":")[0])
    as_file = place.name if place.suffix == ".py" else f"{place.name.replace('.', '/')}.py"
    file = (place.parent / as_file).absolute()
    folder = str(place.parent.absolute())
    if place.suffix not in ("", ".py") or not file.is_file():
        if place.suffix == ".py":
            raise Foul.like(missing())
        sys.path.insert(0, folder)
        return import_module(place.name)
    name = file.stem.replace(".", "_")
    if name in sys.modules or name in sys.stdlib_module_names:
        name = f"bot_{name}"  # a random.py must neither be, nor hide, the standard one
        sys.path.append(folder)
    else:
        sys.path.insert(0, folder)
    found = util.spec_from_file_location(name, file)
    assert found
    assert found.loader
    module = sys.modules[name] = util.module_from_spec(found)
    found.loader.exec_module(module)
    return module


def _named(module: ModuleType | None, spec: str) -> Any:
    name = spec.rpartition(":")[2]
    found = operator.attrgetter(name)(module)
    if not callable(found):
        raise Foul.of("not_callable", N_("{name} is not a function or a class"), name=name)
    return found


def _is_users_own(module: ModuleType | None) -> bool:
    file = _file(module)
    if module is None or not file or module.__name__.partition(".")[0] in ("naval", "escuadra_io"):
        return False
    return "-packages" not in file and not file.startswith(_STANDARD_LIBRARY)


def _file(module: ModuleType | None) -> str:
    return getattr(module, "__dict__", {}).get("__file__") or ""


# Calling it.


def _is_shooter(function: Callable[..., Any]) -> bool:
    """A shooter takes (shots, rng), and a factory the player's ships. Some could take either."""
    if not (_takes(function, 1) and _takes(function, 2)):
        return _takes(function, 2)
    try:
        return list(inspect.signature(function).parameters)[:1] == ["shots"]
    except ValueError:  # one written in C has no signature
        return False


def _takes(function: Callable[..., Any], arguments: int) -> bool:
    """Whether it can be called with so many. One that does not say is taken to."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:
        return True
    return True


def _seed_globals(seed: str) -> None:
    """Code that uses the global generators repeats as well."""
    import numpy as np

    random.seed(seed)
    np.random.seed(random.getrandbits(32))


def _call(function: Callable[..., Any], *arguments: object) -> Any:
    with _their_code("raised", N_("raised {reason}")):
        return function(*arguments)


@contextmanager
def _their_code(kind: str, message: str) -> Iterator[None]:
    """Whatever is raised inside, `sys.exit` included, becomes a Foul with this message."""
    try:
        yield
    except Foul:
        raise
    except BaseException as error:
        raise Foul.of(kind, message, reason=summary(error)) from error


def summary(error: BaseException) -> str | Problem:
    """An exception on one line, with the place in the user's code that raised it.

    >>> summary(ValueError("no cell left")), summary(SystemExit())
    ('ValueError: no cell left', 'SystemExit')
    """
    text = type(error).__name__
    with suppress(Exception, SystemExit):  # `str` may run the user's code
        text = f"{text}: {str(error)[:200]}".removesuffix(": ")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_NOT_THEIRS)]
    if not theirs:
        return text
    message = N_("{error} ({file}, line {number})")
    file = Path(theirs[-1].filename).name
    return Problem.of("exception", message, error=text, file=file, number=theirs[-1].lineno)


# Checking what it returns.


def shown(value: object) -> str:
    """Any value in a few characters, even one whose `repr` fails.

    >>> shown("3;2"), shown(list(range(99)))
    ("'3;2'", '[0, 1, 2, 3, 4, 5, ...]')
    """
    try:
        return reprlib.repr(value)[:40]
    except (Exception, SystemExit):
        return f"<{type(value).__name__}>"


def _as_cell(value: Any) -> Cell | None:
    """Any pair of integers, numpy's included."""
    try:
        row, column = value
        cell = Cell(operator.index(row), operator.index(column))
    except (Exception, SystemExit):  # going through the value may run the user's code
        return None
    return cell if abs(cell.row) < _FAR and abs(cell.column) < _FAR else None


def as_layout(value: Any) -> Layout:
    """A Layout, in a Result or not, or a list of ships that are lists of cells. Raises Foul.

    >>> as_layout([[(1, 1), (1, 2)]])
    Traceback (most recent call last):
    naval.edge.bots.link.Foul: the fleet is illegal: ...
    """
    illegal = partial(Foul.of, "illegal_fleet", N_("the fleet is illegal: {reason}"))
    if isinstance(value, Success):
        return as_layout(value.unwrap())
    if isinstance(value, Failure):
        error = value.failure()
        raise illegal(reason=error if isinstance(error, LayoutError) else shown(error))
    ships = value.ships if isinstance(value, Layout) else value
    if not _is_list(ships) or not all(map(_is_ship, ships)):
        message = N_("{text} is not a Layout, or a list of ships that are each a list of cells")
        raise Foul.of("no_fleet", message, text=shown(value))
    checked = layout_of(Success(_entry(number, ship)) for number, ship in enumerate(ships, 1))
    if isinstance(checked, Failure):
        raise illegal(reason=_by_ship(checked.failure()))
    return checked.unwrap()


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | set | frozenset)


def _is_ship(value: Any) -> bool:
    return _is_list(value) and len(value) > 0 and all(map(_as_cell, value))


def _entry(number: int, ship: Any) -> Entry:
    """The ship as a line of a ships file."""
    cells: list[Cell] = list(filter(None, map(_as_cell, ship)))
    for start in cells[0], min(cells):
        for direction in DIRECTIONS:
            if set(ship_from(start, direction, len(cells))) == set(cells):
                return Entry(number, start, direction, len(cells))
    message = N_("the cells of ship {ship} are not a straight line without gaps")
    raise Foul.of("crooked_ship", message, ship=number)


def _by_ship(error: LayoutError) -> Problem:
    """The same error, speaking of ships where it spoke of lines."""
    if error.line is None:
        return error
    reason = replace(error, line=None)
    if error.kind == "overlap":
        reason = replace(reason, message=N_("the ship overlaps ship {other} at {cell}"))
    return Problem.of(error.kind, N_("ship {ship}: {reason}"), ship=error.line, reason=reason)
