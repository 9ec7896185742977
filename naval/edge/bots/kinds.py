"""The kinds of bot: which one a spec names, and how each is started and played.

A new kind is a subclass of `Bot` with a place in the table `KINDS`, below. The arena, its replays
and the line game's `--opponent` then all take it, and name it in their help and their errors.

>>> kind_of("mine:shoot").__name__, kind_of("exec:./bot").__name__, kind_of("mastr")
('PythonBot', 'Program', None)
"""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import cache, partial
from math import inf
from os.path import lexists  # unlike pathlib, it takes a word of any length
from pathlib import Path
from random import Random
from typing import IO, Any, ClassVar, Self

from escuadra_io.display import command_line
from escuadra_io.edge.files import reason
from escuadra_io.edge.streams import notice
from escuadra_io.problems import quoted
from escuadra_io.words import N_, _
from naval.board import Cell, Outcome, Ship, Shots
from naval.edge.background import is_compiled, load, notice_of
from naval.edge.bots.host import NOT_LOADED, Source, start_host
from naval.edge.bots.link import GRACE_SECONDS, Foul, Link, borrowed, keep_idle
from naval.edge.bots.rounds import Chooser, Deal, Round, play_round
from naval.edge.bots.sources import pack
from naval.layout import Layout
from naval.players.levels import LEVELS, shooter_name
from naval.players.salvos import next_shots
from naval.players.shooters import NEED_NUMBA, SHOOTERS, admiral_after
from naval.sitting.rules import Rule
from naval.solver.machine_code import NumbaMissing, has_numba

LIMIT = 10.0  # seconds
BUILT_IN: dict[str, Callable[..., Any]] = {**SHOOTERS, "admiral_after": admiral_after}
_LEAST_TO_LOAD = 3.0  # seconds; a tight limit on games must still let a bot import its libraries
_PYTHON = re.compile(r".+:[^\W\d][\w.]*")
_CELL = re.compile(r"(-?[0-9]+)\s*;\s*(-?[0-9]+)")
_LONGEST_LINE = 200
_SURPLUS_SECONDS = 0.25  # for a program to write what it should not
_SEED_BITS = 31  # fits an int in any language


def kind_of(code: object) -> "type[Bot] | None":
    """The kind that a spec names, or that a function is. Nothing is run."""
    return next((kind for kind in KINDS if kind.takes(code)), None)


def forms(shooters_only: bool) -> str:
    """The ways to name a bot, for help and for errors.

    >>> forms(shooters_only=True)
    'random, hunt, ..., expert, exec:COMMAND, module:function'
    """
    return ", ".join(_(kind.form) for kind in KINDS if kind.shoots or not shooters_only)


def built_in_name(code: object) -> str:
    """Of one of our shooters, given by name or as a function; or else nothing."""
    named = shooter_name(code) if isinstance(code, str) else None
    return next((name for name, ours in BUILT_IN.items() if named == name or code is ours), "")


@dataclass(frozen=True, kw_only=True)
class Bot:
    """All that any process needs to run one. Whatever the bot does wrong raises Foul."""

    form: ClassVar[str]  # how it is named
    limit: float
    shoots: bool = True  # or else it is a whole opponent, whose child is a Host
    learns: bool = False
    files: tuple[str, ...] = ()  # the user's own, which no output may overwrite
    # Marks its idle children. It is new for each load, so that none holds an edited bot.
    token: str = field(default_factory=lambda: os.urandom(16).hex())

    @staticmethod
    def takes(code: object) -> bool:
        """Whether this spec, or function, is of this kind."""
        raise NotImplementedError

    @classmethod
    def load(cls, code: Any, limit: float, remote: bool = False, seed: int | None = None) -> Self:
        """Checks that it can play. `remote` is for a cluster, and `seed` for an opponent."""
        raise NotImplementedError

    def start(self) -> Link:
        """A new child that runs it."""
        raise NotImplementedError

    def chooser(self, deal: Deal) -> AbstractContextManager[Chooser]:
        """For one game. A cell that is repeated or off the board is the caller's to judge."""
        raise NotImplementedError

    def play(self, deal: Deal) -> Round:
        """One game, a shot at a time, so that even a crash leaves the shots before it."""
        with self.chooser(deal) as choose:
            return play_round(choose, deal)

    def rounds(self, deals: Sequence[Deal]) -> Iterator[Round]:
        return map(self.play, deals)

    def child(self) -> AbstractContextManager[Link]:
        return borrowed(self.token, self.start)


@dataclass(frozen=True, kw_only=True)
class BuiltIn(Bot):
    """One of our shooters, among the bots. It needs no child."""

    form = ", ".join([*BUILT_IN, *LEVELS])
    name: str

    @staticmethod
    def takes(code: object) -> bool:
        return bool(built_in_name(code))

    @classmethod
    def load(cls, code: Any, limit: float, remote: bool = False, seed: int | None = None) -> Self:
        name = built_in_name(code)
        learns = name == "admiral_after"
        if (learns or name in NEED_NUMBA) and not (remote or has_numba()):
            raise Foul.like(NumbaMissing().problem)
        return cls(name=name, limit=limit, learns=learns)

    def chooser(self, deal: Deal) -> AbstractContextManager[Chooser]:
        _load_solver("admiral" if self.learns else self.name)
        shooter = admiral_after(deal.earlier) if self.learns else SHOOTERS[self.name]
        apart = Rule.APART in deal.rules

        def choose(shots: Shots, rng: Random, wrecks: Sequence[Ship]) -> Cell:
            return next_shots(shooter, shots, rng, apart=apart, wrecks=wrecks)[0]

        return nullcontext(choose)


@cache
def _load_solver(shooter: str) -> None:
    """Before the first game, so that it is no part of a move's time."""
    try:
        if not is_compiled(shooter):
            notice(notice_of(compiling=True))
        load(shooter)
    except NumbaMissing as missing:
        raise Foul.like(missing.problem) from missing


@dataclass(frozen=True, kw_only=True)
class PythonBot(Bot):
    """`module:function` or a function, in a Host. The limit is for each game."""

    form = N_("module:function")
    source: Source
    path: tuple[str, ...]
    seed: int | None

    @staticmethod
    def takes(code: object) -> bool:
        return bool(_PYTHON.fullmatch(code)) if isinstance(code, str) else callable(code)

    @classmethod
    def load(cls, code: Any, limit: float, remote: bool = False, seed: int | None = None) -> Self:
        source = code if isinstance(code, str) else pack(code, remote)
        bot = cls(source=source, path=tuple(sys.path), seed=seed, limit=limit)
        host, loaded = bot._loaded()
        keep_idle(host)
        if remote and isinstance(code, str):
            host.allow(inf)
            source = host.ask("pack")
        return replace(bot, source=source, **loaded._asdict())

    def start(self) -> Link:
        return self._loaded()[0]

    @contextmanager
    def chooser(self, deal: Deal) -> Iterator[Chooser]:
        def choose(shots: Shots, rng: Random, wrecks: Sequence[Ship]) -> Cell:
            if not shots:
                host.allow(self.limit)
                host.ask("begin", deal.seed, deal.earlier, rng)
            return Cell(*host.ask("shoot", shots, wrecks))

        with self.child() as host:
            yield choose

    def rounds(self, deals: Sequence[Deal]) -> Iterator[Round]:
        left = list(deals)
        while left:
            with self.child() as host:
                host.request("play", tuple(left))
                while left and not host.closed:  # after a crash or a hang, a new host goes on
                    del left[0]
                    host.allow(self.limit)
                    try:
                        yield host.reply()
                    except Foul as foul:
                        yield Round(foul=foul)

    def layout(self, seed: int) -> Layout:
        """What the function draws, as a hider."""
        with self.child() as host:
            host.allow(self.limit)
            drawn: Layout = host.ask("hide", seed)
        return drawn

    def _loaded(self) -> tuple[Link, Any]:
        seconds = max(self.limit, _LEAST_TO_LOAD)
        host = start_host(self.token, terminal=self.seed is not None)
        return host, _load_in(host, seconds, "load", self.source, self.path, self.seed)


@dataclass(frozen=True, kw_only=True)
class CLibrary(Bot):
    """An opponent with the course's header, in a Host. The limit is for each primitive."""

    form = "LIB.so"
    shoots: bool = False
    path: str
    seed: int

    @staticmethod
    def takes(code: object) -> bool:
        return isinstance(code, str) and lexists(code)

    @classmethod
    def load(cls, code: Any, limit: float, remote: bool = False, seed: int | None = None) -> Self:
        path = os.path.realpath(code)
        return cls(path=path, seed=seed or 0, limit=limit, files=(code,))

    def start(self) -> Link:
        host = start_host(self.token, terminal=True)
        _load_in(host, self.limit, "load_library", self.path, self.seed)
        return host


def _load_in(host: Link, seconds: float, method: str, *arguments: object) -> Any:
    """A new host's reply, once it has loaded its bot. One that fails to is closed."""
    try:
        host.reply()  # Python's own start is not the bot's time
        host.allow(seconds)
        return host.ask(method, *arguments)
    except Foul as foul:
        host.close()
        if foul.kind == "hung":
            message = N_("did not finish loading in {seconds:g} s")
            raise replace(foul, kind="slow_to_load", message=message) from None
        if foul.kind in ("exited", "crashed"):
            raise Foul.of("not_loaded", N_("cannot be loaded: its process ended")) from None
        raise


@dataclass(frozen=True, kw_only=True)
class Program(Bot):
    """`exec:COMMAND`, in any language, which plays game after game. The limit is for each line.

    arena:  new 1234
    bot:    5;5
    arena:  A           or T or H; after the fifth H comes `new`, or the end of input
    bot:    wreck       if it likes, before a shot
    arena:  3;7 3;8     the last ship sunk, if the rules show it; or else an empty line
    """

    form = N_("exec:COMMAND")
    command: tuple[str, ...]
    folder: str

    @staticmethod
    def takes(code: object) -> bool:
        return isinstance(code, str) and code.startswith("exec:")

    @classmethod
    def load(cls, code: Any, limit: float, remote: bool = False, seed: int | None = None) -> Self:
        name, *arguments = _words(code.removeprefix("exec:").strip()) or [""]
        path = str(Path(name).expanduser()) if name.startswith("~/") else name
        program = shutil.which(path) or shutil.which(f"{path}.exe")
        if not program:
            raise _no_program(name, arguments)
        command = (program, *arguments)
        # `python -m bot` and `--script=bot.js` name a file as well.
        named = (each for word in command for each in (word, f"{word}.py", word.partition("=")[2]))
        files = tuple(filter(lexists, named))
        return cls(command=command, folder=str(Path.cwd()), limit=limit, files=files)

    def start(self) -> Link:
        folder = self.folder if lexists(self.folder) else None  # a cluster may not share it
        try:
            return Link(self.token, self.command, _read_line, cwd=folder)
        except OSError as error:
            raise Foul.of("not_loaded", NOT_LOADED, reason=reason(error)) from error

    @contextmanager
    def chooser(self, deal: Deal) -> Iterator[Chooser]:
        """Each answer goes with the request for the next shot, so the fifth H is sent apart."""
        afloat = {cell for ship in deal.layout.ships for cell in ship}

        def choose(shots: Shots, rng: Random, wrecks: Sequence[Ship]) -> Cell:
            cell = self._choose(program, shots, rng, wrecks)
            afloat.discard(cell)
            return cell

        with self.child() as program:
            yield choose
            if not afloat:
                program.send(f"{Outcome.SUNK}\n".encode())

    def play(self, deal: Deal) -> Round:
        """A line after the fifth H would spoil the next game, so its first game listens for one."""
        with self.child() as program:
            is_first = not program.replies
            played = play_round(partial(self._choose, program), deal)
            if played.foul:  # the protocol has no way to give up a game
                program.close(GRACE_SECONDS)
                return played
            program.send(f"{Outcome.SUNK}\n".encode())
            if not is_first:
                return played
            surplus = program.overhear(_SURPLUS_SECONDS + 2 * played.seconds / len(played.shots))
            if surplus is None:
                return played
            program.close()
        message = N_("wrote {text} after the fifth H, where it must wait for `new`")
        return Round(played.shots, foul=Foul.of("surplus", message, text=quoted(surplus)))

    def _choose(self, program: Link, shots: Shots, rng: Random, wrecks: Sequence[Ship]) -> Cell:
        shot = len(shots) + 1
        news = shots[-1].outcome if shots else f"new {rng.getrandbits(_SEED_BITS)}"
        line = self._answer(program, news, shot)
        may_be_old = shot == 1 and program.replies > 1  # it may have waited in a buffer
        if line == "wreck":
            line = self._answer(program, " ".join(map(str, wrecks[-1])) if wrecks else "", shot)
        found = _CELL.fullmatch(line)
        if found:
            return Cell(*map(int, found.groups()))
        program.close()
        message = N_("wrote {text}, not row;column, on shot {shot}")
        if may_be_old:
            message = N_("wrote {text} between the last game's fifth H and this one's first shot")
        raise Foul.of("junk", message, text=quoted(line), shot=shot)

    def _answer(self, program: Link, line: str, shot: int) -> str:
        program.send(f"{line}\n".encode())
        program.allow(self.limit)
        try:
            return str(program.reply())
        except Foul as foul:
            message = N_("{foul} on shot {shot}")
            if foul.kind == "hung":
                message = N_(
                    "was silent past the limit of {seconds:g} s on shot {shot} (does it flush?)"
                )
            raise Foul.of(foul.kind, message, foul=foul, seconds=self.limit, shot=shot) from None


def _no_program(name: str, arguments: list[str]) -> Foul:
    message = N_("there is no program {program} that can be run")
    if lexists(name) and not os.access(name, os.X_OK):
        message = N_(
            "there is no program {program} that can be run; compile it, make it executable "
            "or put its interpreter before it"
        )
    elif name and Path(name).name == name:
        message = N_("there is no program {program} that can be run; one in this folder is {spec}")
    spec = command_line([f"exec:./{command_line([name, *arguments])}"])
    return Foul.of("not_found", message, program=quoted(name, most=200), spec=spec)


def _words(command: str) -> list[str]:
    """No shell reads the command; quotes group its words."""
    if lexists(command):  # its name may have spaces
        return [command]
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    if sys.platform == "win32":
        lexer.escape = ""  # a backslash is part of a path there
    try:
        return list(lexer)
    except ValueError as error:
        raise Foul.of("open_quote", N_("the command opens a quote that is never closed")) from error


def _read_line(output: IO[bytes]) -> str:
    line = output.readline(_LONGEST_LINE)
    if not line:
        raise EOFError
    return line.decode("utf_8_sig", errors="replace").strip()


# The first that takes a spec has it. PythonBot goes last, as it would take any `word:word`.
KINDS: tuple[type[Bot], ...] = (BuiltIn, Program, CLibrary, PythonBot)
