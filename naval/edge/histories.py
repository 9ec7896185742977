"""What `naval hint` and `naval review` both take: a saved game, or a table of one side's shots."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby
from typing import NamedTuple

from more_itertools import ilen
from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from escuadra_io import fields
from escuadra_io.edge.files import read_text
from escuadra_io.problems import Notify, Problem, located, quoted
from escuadra_io.tables.reader import Sheet, parse_table
from escuadra_io.tables.rows import Column, Row
from escuadra_io.words import N_
from naval.board import DIRECTIONS, LENGTHS, Cell, Outcome, Ship, Shot, Shots, hit_cells, ship_from
from naval.edge.reading import CELL_COLUMNS, MEGABYTES, parse_cell_name
from naval.edge.storage.saves import agreeing, parse_save
from naval.referee import not_an_outcome
from naval.sitting.chart import name_of
from naval.sitting.match import Match, Position, position
from naval.sitting.rules import NO_RULES, Rule, Rules, prior_under
from naval.solver.advice import Advice, advise

_JSON = re.compile(r'\s*[{\[]\s*([{}\[\]"]|$)')  # and not a title in brackets
_OUTCOMES = {
    name: outcome
    for outcome, spanish in zip(Outcome, ("agua", "tocado", "hundido"), strict=True)
    for name in (outcome.lower(), outcome.name.lower(), spanish)
}
_ANSWER = (
    Column(("resultado", "respuesta", "outcome", "result", "answer"), fields.text),
    Column(("barco", "ship"), fields.text, optional=True),
    Column(("turno", "salva", "turn", "salvo"), fields.text, optional=True),
)


class History(NamedTuple):
    """One side's shots, with all else that the file and the flags say."""

    known: Position
    due: int = 1  # the shots of its next turn
    lines: Sequence[int] = ()  # each shot's, in a table
    lettered: bool = False  # whether its cells were typed as B5
    match: Match | None = None  # that of a save

    def name(self, cell: Cell) -> str:
        """A cell, in the form that was typed."""
        return name_of(cell) if self.lettered else str(cell)


class _Fired(NamedTuple):
    """One row of a table."""

    line: int
    shot: Shot
    lettered: bool
    wreck: Ship | None
    turn: str | None


def read_history(
    source: str, layouts: str | None, rules: Rules | None, notify: Notify
) -> Result[History, Problem]:
    """As `parse_history`, from a file. `layouts`, if given, overrides the prior."""

    def with_prior(history: History) -> Result[History, Problem]:
        prior = history.known.prior
        if prior == "apart" and layouts not in (None, prior):
            why = N_("under the rule apart the odds are for --layouts apart; drop that option")
            return Failure(Problem.of("other_option", why))
        return Success(history._replace(known=history.known._replace(prior=layouts or prior)))

    text = read_text(source, MEGABYTES, notify)
    return text.bind(lambda found: parse_history(found, rules, notify)).bind(with_prior)


def parse_history(
    text: str, rules: Rules | None = None, notify: Notify = lambda notes: None
) -> Result[History, Problem]:
    r"""A save or a table, told apart by their content. No text is the opening.

    >>> history = parse_history("E5;agua\n\nE6;T").unwrap()
    >>> print(*history.known.shots, history.lines)
    5;5;A 5;6;T [1, 3]
    """
    if _JSON.match(text):
        return parse_save(text).bind(lambda saved: agreeing(saved, rules=rules)).map(_of_match)

    def opening(problem: Problem) -> Result[list[_Fired], Problem]:
        return Success([]) if problem.kind in ("empty", "only_header") else Failure(problem)

    rows = parse_table(text, _columns(text)).bind(lambda table: _rows(table, notify)).lash(opening)
    return rows.map(lambda fired: _of_table(fired, rules or NO_RULES, notify))


def advice_after(history: History) -> Result[Advice, Problem]:
    """The odds after the last shot; or the line of the first that cannot be."""
    shots, prior, wrecks, _salvos = history.known

    def in_the_file(problem: Problem) -> Problem:
        number = problem.line or 0
        cell, outcome = shots[number - 1]
        details = {**problem.details, "shot": f"{history.name(cell)};{outcome}", "layouts": prior}
        if not is_successful(advise(shots[:number], "uniform", wrecks)):
            why = problem.message
        elif prior == "apart":
            why = N_("shot {number} ({shot}) is impossible if ships may not touch")
        else:
            why = N_(
                "shot {number} ({shot}) is impossible for --layouts {layouts}; use another value"
            )
        line = history.lines[number - 1] if history.lines else None
        return replace(problem, line=line, details=details, message=why)

    return advise(shots, prior, wrecks).alt(in_the_file)


def _of_match(match: Match) -> History:
    return History(position(match), match.due("player"), match=match)


def _of_table(rows: Sequence[_Fired], rules: Rules, notify: Notify) -> History:
    """A table does not say how many ships its side has left, so a salvo is taken to be of five."""
    known = Position(
        shots=tuple(row.shot for row in rows),
        prior=prior_under(rules),
        wrecks=_wrecks(rows, rules, notify),
        salvos=_salvos(rows) if Rule.SALVO in rules else (),
    )
    return History(
        known,
        due=len(LENGTHS) if Rule.SALVO in rules else 1,
        lines=[row.line for row in rows],
        lettered=any(row.lettered for row in rows),
    )


def _wrecks(rows: Sequence[_Fired], rules: Rules, notify: Notify) -> tuple[Ship, ...]:
    """The ships that were shown. Under `apart` the answers give them away by themselves."""
    wrecks = tuple(row.wreck for row in rows if row.wreck)
    unnamed = [row for row in rows if row.shot.outcome == Outcome.SUNK and not row.wreck]
    if unnamed and Rule.NAMED in rules and Rule.APART not in rules:
        why = N_("this sinking is taken as not named; give its ship, as B5-B7, in a column barco")
        notify([Problem.of("unnamed", why, unnamed[0].line)])
    return wrecks


def _salvos(rows: Sequence[_Fired]) -> tuple[int, ...]:
    """Their sizes, if the table numbers them: on every row, or on the first of each."""
    if not rows or not rows[0].turn:
        return ()
    written = [row.turn or "" for row in rows]
    turns: Iterator[str] = accumulate(written, lambda above, turn: turn or above)
    return tuple(ilen(salvo) for turn, salvo in groupby(turns))


def _columns(text: str) -> tuple[Column, ...]:
    """A cell takes one field where a row has B5 or a header has casilla; or else two."""
    outcome = "|".join(_OUTCOMES)
    as_b5 = re.search(rf"(?<![\w-])[a-z]\d\d?[^\w\n]+({outcome})\b", text, re.I)
    if as_b5 or re.search(r'(^|[;,\t"]) *(casilla|celda|cell) *($|[;,\t"\r])', text, re.I | re.M):
        names = ("casilla", "celda", "cell", "disparo", "tiro", "shot", "coordenada", "posición")
        return (Column(names, _cell_text), *_ANSWER)
    row, column = CELL_COLUMNS
    return (row._replace(read=_row_text), column, *_ANSWER)


def _cell_text(field: str) -> Result[str, Problem]:
    if re.fullmatch(r"[a-z] ?\d+", fields.bare(field), re.I):
        return Success(fields.bare(field))
    return fields.refuse("not_cell", N_("{text} is not a cell, such as B5"), field)


def _row_text(field: str) -> Result[str, Problem]:
    """A row's letter or its number."""
    letter = re.fullmatch("[a-z]", fields.bare(field), re.I)
    return Success(letter[0]) if letter else fields.whole(field).map(str)


def _rows(table: Sheet, notify: Notify) -> Result[list[_Fired], Problem]:
    notify(table.notes)
    found: list[_Fired] = []
    for row in table.rows:
        fired = row.bind(lambda read: _fired(read, tuple(each.shot for each in found)))
        if isinstance(fired, Failure):
            return fired
        found.append(fired.unwrap())
    return Success(found)


def _fired(row: Row, earlier: Shots) -> Result[_Fired, Problem]:
    *place, word, ends, turn = row.values
    typed = ";".join(map(str, place))
    return Result.do(
        _Fired(row.line, Shot(cell, outcome), typed[0].isalpha(), wreck, turn)
        for outcome in _outcome(word)
        for cell in parse_cell_name(typed, earlier)
        for wreck in _wreck(ends or "", (*earlier, Shot(cell, outcome)))
    ).alt(lambda problem: located(Problem.like(problem), row.line))


def _outcome(word: str) -> Result[Outcome, Problem]:
    if word.lower() in _OUTCOMES:
        return Success(_OUTCOMES[word.lower()])
    return Failure(not_an_outcome(word[:20]))


def _wreck(ends: str, shots: Shots) -> Result[Ship | None, Problem]:
    """The ship that the latest shot sank, if the text names cells: its two ends."""
    cell, outcome = shots[-1]
    named = [parse_cell_name(end).value_or(None) for end in re.findall(r"\b[A-Za-z]\d+", ends)]
    if not named or outcome != Outcome.SUNK:
        return Success(None)
    hits = hit_cells(shots)
    ships = (ship_from(bow, way, size) for bow in hits for way in DIRECTIONS for size in LENGTHS)
    for ship in ships:
        if [ship[0], ship[-1]] == named and cell in ship and set(ship) <= set(hits):
            return Success(tuple(sorted(ship)))
    why = N_("{text} is not a ship that this shot sank; give its two ends, such as B5-B7")
    return Failure(Problem.of("not_wreck", why, text=quoted(ends)))
