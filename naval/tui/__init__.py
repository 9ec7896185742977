"""`naval play`, the full-screen game. It is one loop:

    a key, a click or the solver's answer -> updates/ -> a new State -> drawing/ -> widgets.py

Read state.py first. The updates and the drawing are pure functions. window.py turns the loop,
thinking.py says what the solver has to work out meanwhile, and storage/ has the files.
"""
