"""A game as any screen needs it. Nothing here draws, reads a key or touches a file.

match.py has the turn that every front end calls. A whole sitting is one loop round it:

    an intention -> update.py -> a new State (state.py) -> view.py -> what a screen shows

rules.py has the house rules, placing.py arranges a layout, chart.py says what each cell of a map
shows, review.py words a finished game, and jobs.py names the slow work that a screen waits for.
"""
