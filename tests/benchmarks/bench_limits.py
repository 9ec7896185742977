"""How soon input past a limit is refused, under a cap of 2 GB on memory."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.timing import best_times, python
from tests.support import run
from tests.test_hostile_input import PAST_A_LIMIT, capped


def main():
    times = []
    with TemporaryDirectory() as folder:
        for command, content, _ in PAST_A_LIMIT:
            Path(folder, "file").write_text(content())
            cap = capped("RLIMIT_AS", 2**31)
            times += best_times(partial(run, *command.split(), "file", cwd=folder, preexec_fn=cap))
    (bare,) = best_times(partial(python, "import dataclasses"))
    print(f"the slowest of {len(times)}: {max(times):.2f} s, {max(times) / bare:.0f}x bare Python")
