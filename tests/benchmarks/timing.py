"""What the benchmarks share."""

import subprocess
import sys
from time import perf_counter

from tests.support import ROOT


def best_times(*jobs, rounds=3):
    """The best seconds of each job. The jobs take turns, so that noise falls on all alike."""

    def seconds(job):
        start = perf_counter()
        job()
        return perf_counter() - start

    laps = [[seconds(job) for job in jobs] for _ in range(rounds)]
    return [min(times) for times in zip(*laps, strict=True)]


def python(code, **options):
    """What the code prints in a new interpreter."""
    return subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT, **options)


def peak_megabytes(code):
    """Linux's high-water mark, as ru_maxrss would carry this process's own into the child."""
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    return int(python(f"{code}\n{report}").split()[-1]) / 1024
