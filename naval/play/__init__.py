"""A game as any screen needs it. Nothing here draws, reads a key or touches a file.

match.py has the turn that every front end calls. A whole sitting is one loop round it:

    an intention -> update.py -> a new State (state.py) -> view.py -> what a screen shows

placing.py arranges a layout, chart.py says what each cell of a map shows, and jobs.py names the
slow work that a state is waiting for.
"""
