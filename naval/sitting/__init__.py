"""A game as any screen needs it. Nothing here draws, reads a key or touches a file.

    a key or a tap -> an action -> update (flow.py) -> a new Sitting -> maps and words

match.py has the turn, rules.py the house rules, and placing.py arranges a layout. waters.py gives
the maps that a side may see, each a chart (chart.py). news.py words what has happened, review.py
judges a finished game, and jobs.py names the slow work that a screen waits for. daily.py has the
day's board, lessons.py what can be tried again afterwards, and progress.py what games add up to.
"""
