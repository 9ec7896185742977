"""How every command ends: 0 done, 1 bad input or unfinished, 2 wrong usage, 130 interrupted."""

import codecs
import io
import locale
import os
import sys
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

import click
from returns.result import Failure, Result

from escuadra_io.edge.pictures import picture_format, save_picture
from escuadra_io.edge.sources import reason
from escuadra_io.edge.writing import check_output
from escuadra_io.pure.problems import Problem, describe
from escuadra_io.pure.words import LANGUAGES, Words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T")
Drawing = Callable[[], "Figure"]
INTERRUPTED = 130

lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), default="es", help="Language (default: es)."
)


class Voice(NamedTuple):
    """A command's words for error records, in one language."""

    words: Words
    lang: str = "en"

    def warn(self, notes: Iterable[Problem], source: object = None) -> None:
        for note in notes:
            click.echo(describe(note, self.words, self.lang, source), err=True)

    def fail(self, error: Problem, source: object = None) -> NoReturn:
        raise click.ClickException(describe(error, self.words, self.lang, source))

    def require(self, result: Result[T, Problem], source: object = None) -> T:
        """The value of a Success. A Failure ends the command with its message."""
        if isinstance(result, Failure):
            self.fail(result.failure(), source)
        return result.unwrap()

    def picture(self, path: str | None, *others: str | None) -> Callable[[Drawing], None]:
        """Checks the path before any work, and returns what draws to it; with no path, nothing."""
        if path is None:
            return lambda _: None
        self.require(picture_format(path).bind(lambda _: check_output(path, *others)), path)
        return lambda draw: self.require(save_picture(draw(), path), path)


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    """On a terminal that lacks them, accents and opening marks are dropped."""
    assert isinstance(error, UnicodeEncodeError)
    lost = unicodedata.normalize("NFKD", error.object[error.start : error.end].replace("±", "+-"))
    kept = "".join(char for char in lost if not unicodedata.combining(char) and char not in "¡¿")
    return kept.encode("ascii", "replace").decode(), error.end


def _plain_codec(name: str) -> codecs.CodecInfo | None:
    """ASCII under another name, as click takes a stream called ASCII to be UTF-8 by mistake."""
    if name != "plain_ascii":
        return None
    real = codecs.lookup("ascii")
    parts = real.encode, real.decode, None, None, real.incrementalencoder, real.incrementaldecoder
    return codecs.CodecInfo(*parts, name=name)


def _prepare_streams() -> None:
    codecs.register(_plain_codec)
    codecs.register_error("nearest_ascii", _nearest_ascii)
    chosen = os.environ.get("PYTHONIOENCODING") or os.environ.get("PYTHONUTF8")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Python writes UTF-8 even under LC_ALL=C, so the locale is asked as well.
            names = [stream.encoding] if chosen else [stream.encoding, locale.getencoding()]
            plain = any(codecs.lookup(name).name == "ascii" for name in names)
            stream.reconfigure(encoding="plain_ascii" if plain else None, errors="nearest_ascii")


def _output_failed(error: OSError) -> NoReturn:
    # Python flushes stdout again at exit, and would complain a second time.
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    raise click.ClickException(f"{error.filename or 'input or output failed'}: {reason(error)}")


class Command(click.Command):
    """A click command that turns Ctrl-C, a closed pipe and a full disk into clean exits."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings.setdefault("help_option_names", ["-h", "--help"])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _prepare_streams()
        try:
            return super().parse_args(ctx, args)
        except OSError as error:  # --help prints from here
            _output_failed(error)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                if sys.stdout:
                    sys.stdout.flush()
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(INTERRUPTED)
        except OSError as error:
            _output_failed(error)


class Group(Command, click.Group):
    command_class = Command
