"""A campaign beside its missions one by one, and a count of a billion beside a count of one."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from fleet import (
    best_mission,
    campaign,
    plot_campaign,
    random_fleet,
    read_fleet,
    read_fleets,
    to_records,
    total_durability,
    worthwhile,
    write_fleet,
)
from fleet.analysis.compare import USUAL_STRATEGIES
from tests.benchmarks.timing import best_times

SIZE = 100
FLEETS = 10
SAMPLE = list(random_fleet(SIZE))


def one_by_one(rebels, fleets, strategies):
    return [
        total_durability(best_mission(rebel, strategies, fleet))
        for rebel in rebels
        for fleet in fleets.values()
    ]


def every_use(path):
    """Reads the file as rebels and as fleets, and does all that can be done with a campaign."""
    result = campaign(read_fleet(path).unwrap(), read_fleets(path).unwrap())
    write_fleet(result.after, path.with_name("after.csv")).unwrap()
    return repr(result), to_records(result.after), plot_campaign(result)


def counted_file(folder, count):
    path = Path(folder, f"{count}.csv")
    rows = (f"{count},S,{ship.durability},{ship.shield},{ship.attack},turbo" for ship in SAMPLE)
    path.write_text("\n".join(["count,name,durability,shield,attack,power", *rows]))
    return path


def main():
    fleets = {f"Sector {seed}": list(random_fleet(SIZE, seed)) for seed in range(1, FLEETS + 1)}
    exercise = [each for each in USUAL_STRATEGIES if each != worthwhile]
    for name, strategies in (("the usual five", USUAL_STRATEGIES), ("less worthwhile", exercise)):
        jobs = (partial(job, SAMPLE, fleets, strategies) for job in (campaign, one_by_one))
        ours, theirs = best_times(*jobs, rounds=1)
        print(f"{SIZE} rebels, {FLEETS} fleets of {SIZE}, {name}: {ours:.1f} s, ", end="")
        print(f"one by one {theirs:.1f} s: {theirs / ours:.1f}x as fast")
    with TemporaryDirectory() as folder:
        jobs = (partial(every_use, counted_file(folder, count)) for count in (1, 10**9))
        one, billion = best_times(*jobs, rounds=9)
    print(
        f"counts of a billion: {billion:.3f} s, of one {one:.3f} s: {billion / one:.2f}x the time"
    )
