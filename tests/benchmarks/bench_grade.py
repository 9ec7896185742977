"""A class, against the same compiles and runs with no limits, judges or tidying.

`python -m tests.benchmarks.bench_grade [SIZE [JOBS]]` takes another size, such as 100.
valgrind is hidden from the command, and its one game is measured apart.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from threading import Event
from time import perf_counter

import pytest

from naval.grader.advice import ADVICE
from naval.grader.cases import WIN
from naval.grader.checks import CHECKS
from naval.grader.toolchain import OFFICIAL, gcc_line, prepare, write_files
from naval.grader.trial import Trial
from tests.naval.grader.support import CORRECT, handed_in
from tests.support import script

SOURCES = {"batalla_naval.c": CORRECT.encode()}


def cost(job):
    """Seconds of the clock and of CPU, children included."""
    start, before = perf_counter(), sum(os.times()[:4])
    job()
    return perf_counter() - start, sum(os.times()[:4]) - before


def cases_by_build(tools, folder):
    """What a correct program is put through, which is the most that any is."""
    trial = Trial(SOURCES, tools, folder, Event())
    trial.compiled(OFFICIAL)
    for check in (*CHECKS, *ADVICE):
        check.verdict(trial)
    return [(OFFICIAL, list(trial.runs)), (tools.checker, list(trial.checked_runs))]


def bare(tools, work, scratch):
    folder = Path(mkdtemp(dir=scratch))
    write_files(folder, tools.added_to(SOURCES))
    for build, cases in work:
        subprocess.run(gcc_line(build, SOURCES), cwd=folder, check=True)
        environment = {**os.environ, **build.environment, **build.quick_environment}
        for case in cases:
            for name in "mis_barcos.csv", "oponente.traza":
                (folder / name).unlink(missing_ok=True)
            write_files(folder, {name: text.encode() for name, text in case.files().items()})
            subprocess.run(
                [*build.launcher, f"./{build.program}", *case.arguments],
                input=case.typed.encode(),
                capture_output=True,
                cwd=folder,
                env=environment,
            )


def without_valgrind(folder):
    """A PATH whose valgrind does not work."""
    (folder / "valgrind").symlink_to(shutil.which("false"))
    return os.pathsep.join([str(folder), os.environ["PATH"]])


def main(size=10, jobs=None):
    sample = max(size // 10, 2)
    jobs = jobs or os.cpu_count()
    with TemporaryDirectory() as scratch:
        tools = prepare(Path(mkdtemp(dir=scratch))).value_or(None)
        if not tools or not tools.checker:
            pytest.skip("needs gcc and a memory checker")
        work = cases_by_build(tools, Path(mkdtemp(dir=scratch)))
        trial = Trial(SOURCES, tools, Path(mkdtemp(dir=scratch)), Event())
        valgrind = cost(lambda: trial.valgrind_errors(WIN))[1]
        environment = os.environ | {"PATH": without_valgrind(Path(mkdtemp(dir=scratch)))}
        names = [handed_in(Path(scratch, str(number)), CORRECT) for number in range(size)]

        def bare_sample():
            return cost(lambda: [bare(tools, work, scratch) for _ in range(sample)])[1]

        before = bare_sample()
        command = [script("naval"), "grade", *names, f"--jobs={jobs}"]
        clock, cpu = cost(
            lambda: subprocess.run(command, env=environment, capture_output=True, check=True)
        )
        bare_cpu = (before + bare_sample()) / (2 * sample)
    runs = sum(len(cases) for _, cases in work)
    print(f"a class of {size}: {clock:.0f} s with --jobs {jobs}, {cpu:.0f} s of CPU")
    print(f"a submission: {clock * jobs / size:.2f} s of the clock for each job")
    print(f"its 2 compiles and {runs} runs: {cpu / size:.2f} s of CPU, and {bare_cpu:.2f} s bare")
    print(f"graded / bare: {cpu / size / bare_cpu:.2f}x")
    if tools.has_valgrind:
        print(f"valgrind's compile and game: {valgrind:.2f} s of CPU more for each submission")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
