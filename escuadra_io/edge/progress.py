"""A progress bar on stderr for work that turns out to be long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from escuadra_io.edge.streams import abandon
from escuadra_io.progress import Report
from escuadra_io.words import _

_QUIET_SECONDS = 1.0
_FRAME_SECONDS = 0.1
_LOG_SECONDS = 5.0


@contextmanager
def progress_bar(label: str) -> Iterator[Report]:
    """Yields `report(done, total)`. Short work is silent; a log or a notebook gets a few lines."""
    console = _Stderr(stderr=True, force_jupyter=False)  # there, rich would ask for ipywidgets
    bar = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=console,
        auto_refresh=False,  # that takes a thread, and Pyodide has none
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task(label)
    live = console.is_interactive and console.file.isatty()  # Jupyter sets FORCE_COLOR
    due = time.monotonic() + (_QUIET_SECONDS if live else _LOG_SECONDS)

    @console.forgiving()
    def report(done: int, total: int) -> None:
        nonlocal due
        bar.update(task, completed=done, total=total)
        if time.monotonic() < due:
            return
        if live:
            bar.start()
            bar.refresh()
            due = time.monotonic() + _FRAME_SECONDS
        else:
            left = bar.tasks[0].time_remaining  # None until there is a speed to go by
            line = _("{label}: {done:,} of {total:,}")
            if left:
                line = _("{label}: {done:,} of {total:,}, {left:,.0f} s left")
            console.out(
                line.format(label=label, done=done, total=total, left=left), highlight=False
            )
            due = time.monotonic() + _LOG_SECONDS

    try:
        yield report
    finally:
        if bar.live.is_started:
            with console.forgiving():
                bar.stop()


class _Stderr(Console):
    """Falls silent when it cannot write: the work matters more than the news of it."""

    def on_broken_pipe(self) -> None:
        self.quiet = True
        abandon(self.file)

    @contextmanager
    def forgiving(self) -> Iterator[None]:
        """The same for a terminal that has hung up, or a log on a full disk."""
        try:
            yield
        except OSError:
            self.on_broken_pipe()
