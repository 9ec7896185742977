"""What a table suggests to play one of its games again: a command, or a call in Python."""

from escuadra_io.display import command_line
from naval.arena.setups import Setup, first_of_series, game_seed
from naval.edge.bots.kinds import LIMIT, BuiltIn, PythonBot
from naval.edge.bots.sources import Expression
from naval.sitting.rules import in_order

# Played in the user's own process, such a game would take it down, or never end.
_NOT_ALONE = ("hung", "memory", "crashed", "exited", "closed")


def command(setup: Setup, name: str, game: int, foul: str) -> str:
    """For the shell. Our own shooters get none."""
    if isinstance(setup.shooters[name], BuiltIn):
        return ""
    words: list[object] = ["naval", "replay", setup.specs[name], "--seed", setup.seed]
    for flag, value in {"game": game, **_options(setup, name)}.items():
        words += [f"--{flag}", value]
    return command_line(words)


def call(setup: Setup, name: str, game: int, foul: str) -> str:
    """For Python: `solo`, where it repeats that kind of foul, or else `replay`."""
    bot, spec = setup.shooters[name], setup.specs[name]
    if isinstance(bot, BuiltIn):
        return ""
    first = first_of_series(game, setup.series) if bot.learns else game
    layouts = [_layout(setup, each) for each in range(first, game + 1)]
    if foul and foul not in _NOT_ALONE and isinstance(bot, PythonBot):
        *earlier, layout = layouts
        seed = game_seed(setup.seed, game)
        learnt = {"earlier": earlier} if earlier else {}
        return _call("solo", spec, layout, seed=seed, **_rules(setup), **learnt)
    options = _options(setup, name)
    if setup.hiding.spec:
        return _call("replay", spec, game, seed=setup.seed, **options)
    # The user's list has no name here, so the call spells out the part that this game needs.
    options["layouts"] = layouts
    return _call("replay", spec, len(layouts), seed=game_seed(setup.seed, first), **options)


def _options(setup: Setup, name: str) -> dict[str, object]:
    """Those that matter to this shooter, and are not at their defaults."""
    bot = setup.shooters[name]
    options: dict[str, object] = {}
    if setup.hiding.spec != "uniform":
        options["layouts"] = setup.hiding.spec
    if bot.learns:
        options["series"] = setup.series
    if bot.limit != LIMIT:
        options["limit"] = Expression(f"{bot.limit:g}")
    return options | _rules(setup)


def _rules(setup: Setup) -> dict[str, str]:
    rules = setup.hiding.rules
    return {"rules": ",".join(in_order(rules))} if rules else {}


def _layout(setup: Setup, game: int) -> Expression:
    hiding = setup.hiding
    if isinstance(hiding.source, tuple):
        return _call("parse_layout", str(hiding.layout(setup.seed, game)))
    hider = [] if hiding.spec == "uniform" else [hiding.spec]
    return _call("random_layout", game_seed(setup.seed, game), *hider, **_rules(setup))


def _call(function: str, *arguments: object, **named: object) -> Expression:
    """
    >>> _call("solo", "mine:shoot", _call("random_layout", 7), seed=7)
    naval.solo('mine:shoot', naval.random_layout(7), seed=7)
    """
    written = [*map(repr, arguments), *(f"{name}={value!r}" for name, value in named.items())]
    return Expression(f"naval.{function}({', '.join(written)})")
