"""The slow work that a screen waits for. A front end runs it in another thread or process.

The player goes on meanwhile, so a job knows nothing of the state that will take its result. The
opponent's shot and the odds are separate jobs, so that neither waits for the other.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

from naval.game import Side
from naval.players.levels import LEVELS
from naval.sitting.daily import par
from naval.sitting.flow import Sitting, marked, retries
from naval.sitting.match import SIDES, Match, Position, enemy_fires, position
from naval.sitting.progress import Score, score_of
from naval.sitting.review import Review, review_of
from naval.solver.advice import Advice, advise


class Job(NamedTuple):
    """To work out `function(subject)`. It can be a key, and be sent to a child."""

    need: str  # the shooter or prior that has to be warm first, if any
    function: Callable[[Any], Any]
    subject: Any

    def work(self) -> Any:
        return self.function(self.subject)


def for_reply(match: Match) -> Job:
    """It gives the match after the opponent's next shot."""
    opens = not match.enemy_shots and not match.seen and match.due("enemy") == 1
    need = "" if opens else LEVELS[match.level].shooter  # every level knows how to open
    return Job(need, enemy_fires, match)


def for_odds(known: Position) -> Job:
    """It gives the Advice before the next shot."""
    return Job(known.prior, _advice, known)


def for_review(known: Position) -> Job:
    """It gives the Review of those shots."""
    return Job(known.prior, review_of, known)


def for_par(day: date) -> Job:
    """It gives the par of that day's board."""
    return Job("master", par, day)


def for_score(match: Match, side: Side = "player") -> Job:
    """It gives the Score of a match that is over, for that side's record."""
    return Job("master" if match.day else position(match, side).prior, _score, (match, side))


def _score(subject: tuple[Match, Side]) -> Score:
    return score_of(*subject)


def _advice(known: Position) -> Advice:
    return advise(known.shots, known.prior, known.wrecks).unwrap()


def reply_wanted(sitting: Sitting) -> Job | None:
    """The computer's shot, if it is due."""
    match = sitting.match
    return for_reply(match) if match and match.awaits_reply else None


def odds_wanted(sitting: Sitting) -> list[Job]:
    """The odds and reviews that someone is waiting for. Any other can be dropped."""
    match = sitting.match
    if not match:
        return []
    if not match.winner:
        asking = [side for side, seat in sitting.seats.items() if seat.hint or seat.heat]
        odds = [position(match, side) for side in asking]
        reviews = []
    else:
        reviews = [position(match, side) for side in (SIDES[:1] if match.alone else SIDES)]
        steps = [seat.step for seat in sitting.seats.values() if seat.step]
        odds = [whole.after(step - 1) for step in steps for whole in reviews if step <= whole.steps]
        for side, seat in sitting.seats.items():
            if seat.retrying:
                move = retries(sitting, side)[seat.retrying - 1]
                odds.append(position(match, side).before(move.number))
    jobs = [for_odds(known) for known in odds if known not in sitting.odds]
    jobs += [for_review(known) for known in reviews if known not in sitting.reviews]
    if match.day and sitting.par is None and not jobs:  # it is worked out while the player fires
        jobs.append(for_par(match.day))
    return list(dict.fromkeys(jobs))


def with_answer(sitting: Sitting, job: Job, answer: Match | Advice | Review | int) -> Sitting:
    """The sitting once a job is done. An answer that nobody wants any more changes nothing."""
    match answer:
        case Match() if sitting.match:
            hinted = sitting.match.hinted  # a hint may have been shown while the computer thought
            if sitting.match == replace(job.subject, hinted=hinted):
                return replace(sitting, match=replace(answer, hinted=hinted))
        case Advice() if job in odds_wanted(sitting):
            return marked(replace(sitting, odds={**sitting.odds, job.subject: answer}))
        case Review() if job in odds_wanted(sitting):
            return replace(sitting, reviews={**sitting.reviews, job.subject: answer})
        case int() if job in odds_wanted(sitting):
            return replace(sitting, par=answer)
    return sitting
