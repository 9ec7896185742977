"""How every command ends: 0 done, 1 bad input or unfinished, 2 wrong usage, 130 interrupted."""

import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

import click
from returns.result import Failure, Result

from escuadra_io.edge.launch import INTERRUPTED as INTERRUPTED
from escuadra_io.edge.pictures import picture_format, save_picture
from escuadra_io.edge.sources import reason
from escuadra_io.edge.streams import abandon, prepare_streams
from escuadra_io.edge.writing import check_output
from escuadra_io.pure.problems import Problem, describe
from escuadra_io.pure.words import LANGUAGES, Words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T")
Drawing = Callable[[], "Figure"]

lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), default="es", help="Language (default: es)."
)


class Voice(NamedTuple):
    """A command's words for error records, in one language."""

    words: Words
    lang: str = "en"

    def warn(self, notes: Iterable[Problem], source: object = None) -> None:
        """Say each note on stderr, and go on."""
        for note in notes:
            click.echo(describe(note, self.words, self.lang, source), err=True)

    def fail(self, error: Problem, source: object = None) -> NoReturn:
        """End the command with the message and exit code 1."""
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


class Command(click.Command):
    """A click command that turns Ctrl-C, a closed pipe and a full disk into clean exits."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings.setdefault("help_option_names", ["-h", "--help"])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # On Windows, click would take the strategy ~weak for a user's home folder.
        return super().main(*args, windows_expand_args=False, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        prepare_streams()
        try:
            return super().parse_args(ctx, args)
        except KeyboardInterrupt:  # --help imports every tool
            ctx.exit(INTERRUPTED)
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
    """A group whose subcommands end in the same ways."""

    command_class = Command


def _output_failed(error: OSError) -> NoReturn:
    abandon(sys.stdout)
    raise click.ClickException(f"{error.filename or 'input or output failed'}: {reason(error)}")
