"""What every command does alike: it speaks Spanish or English, and ends in one of four ways.

The exit codes are 0 done, 1 bad input or unfinished, 2 wrong usage and 130 interrupted.
"""

import locale
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import pairwise, takewhile
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import click
from returns.result import Failure, Result

from escuadra_io.edge.files import check_output, picture_format, reason, save_picture
from escuadra_io.edge.signals import INTERRUPTED
from escuadra_io.edge.streams import abandon, prepare_streams
from escuadra_io.fields import folded, meant
from escuadra_io.problems import Problem
from escuadra_io.words import LANGUAGES, N_, _, language, ngettext, speak, speaking

if TYPE_CHECKING:
    from matplotlib.figure import Figure

T = TypeVar("T")
Drawing = Callable[[], "Figure"]
_CLICK_SPEAKS_IN = ("core", "decorators", "exceptions", "formatting", "parser", "types")


class Command(click.Command):
    """A click command with `--lang`, which makes clean exits of Ctrl-C, a closed pipe, a full disk.

    Its `help` and those of its options, and their metavars, are messages marked with `N_`.
    Without the flag it speaks `lang` or, given none, the system's language.
    `postscript` gives a last paragraph of help that must be worked out.
    """

    def __init__(
        self,
        *args: Any,
        lang: str | None = None,
        postscript: Callable[[], str] = str,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **{"options_metavar": N_("[OPTIONS]"), **kwargs})
        self.lang = lang
        self.postscript = postscript
        self.context_settings.setdefault("help_option_names", ["-h", "--help"])
        flag = click.Option(
            ["--lang"], type=click.Choice(LANGUAGES), expose_value=False, help=N_("Language.")
        )
        self.params.append(flag)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        _lend_catalogue_to_click()
        with speaking(language()):
            # On Windows, click would take the strategy ~weak for a user's home folder.
            return super().main(*args, windows_expand_args=False, **kwargs)

    def make_context(
        self,
        info_name: str | None,
        args: list[str],
        parent: click.Context | None = None,
        **extra: Any,
    ) -> click.Context:
        """The language is settled before the arguments are parsed, as parsing may complain."""
        asked = _flagged_language(args) or (parent.meta["lang"] if parent else None)
        speak(asked or self.lang or system_language())
        context = click.Command.make_context(self._translated(), info_name, args, parent, **extra)
        context.meta["lang"] = asked
        return context

    def get_short_help_str(self, limit: int = 45) -> str:
        return click.Command.get_short_help_str(self._translated(), limit)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.epilog = self.postscript()
        super().format_epilog(ctx, formatter)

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
        except MemoryError:
            message = _("there is not enough memory; close other programs, or use a smaller input")
            raise click.ClickException(message) from None
        except OSError as error:
            _output_failed(error)

    def _translated(self) -> "Command":
        command = _with_words(self, "help", "options_metavar", "subcommand_metavar")
        command.params = [_with_words(each, "help", "metavar") for each in self.params]
        return command


class Group(Command, click.Group):
    """A group whose subcommands do the same."""

    command_class = Command

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"subcommand_metavar": N_("COMMAND [ARGS]..."), **kwargs})


class NameChoice(click.Choice[str]):
    """A choice of names marked with `N_`. It takes them in any language, and gives the English."""

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        name = meant(str(choice), self.choices)
        return folded(_(name)) if name else str(choice)


def require(result: Result[T, Problem], source: object = None) -> T:
    """The value of a Success. A Failure ends the command with its message."""
    if isinstance(result, Failure):
        fail(result.failure(), source)
    return result.unwrap()


def fail(problem: Problem, source: object = None) -> NoReturn:
    """End the command with the message and exit code 1."""
    raise click.ClickException(problem.describe(source))


def warn(problems: Iterable[Problem], source: object = None) -> None:
    """Say each on stderr, and go on."""
    for problem in problems:
        click.echo(problem.describe(source), err=True)


def picture(path: str | None, *others: str | None) -> Callable[[Drawing], None]:
    """Checks the path before any work, and returns what draws to it; with no path, nothing."""
    if path is None:
        return lambda draw: None
    require(picture_format(path), path)
    require(check_output(path, *others), path)
    return lambda draw: require(save_picture(draw(), path), path)


def asked_language() -> str | None:
    """What `--lang` said to the running command, if it was given."""
    asked: str | None = click.get_current_context().meta["lang"]
    return asked


def system_language() -> str:
    """Spanish where the system speaks it, by gettext's variables or, on Windows, its locale."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    first = name.lower().replace("-", "_").replace(".", "_").replace(":", "_").split("_")[0]
    return "es" if first in ("es", "spanish") else "en"


def _flagged_language(args: Sequence[str]) -> str | None:
    flags = list(takewhile(lambda word: word != "--", args))
    words = [part for flag in flags for part in flag.split("=", 1)]
    asked = [lang for flag, lang in pairwise(words) if flag == "--lang" and lang in LANGUAGES]
    return asked[-1] if asked else None


def _with_words(original: T, *attributes: str) -> T:
    """A copy, with those of the attributes that it has translated."""
    translated = copy(original)
    for name in attributes:
        message = getattr(original, name, None)
        if message:
            setattr(translated, name, _(message))
    return translated


def _lend_catalogue_to_click() -> None:
    """Makes click's own messages follow `--lang`. tests/escuadra_io/test_words.py guards this.

    click has no setting for its language. It reads the environment, and to change that would also
    change the language of every compiler and bot that we start.
    """
    for name in _CLICK_SPEAKS_IN:
        vars(sys.modules[f"click.{name}"]).update(_=_, ngettext=ngettext)


def _output_failed(error: OSError) -> NoReturn:
    abandon(sys.stdout)
    place = error.filename or _("input or output failed")
    raise click.ClickException(f"{place}: {reason(error)}")
