"""`naval play`, the full-screen game: a sitting (naval/sitting/flow.py) in a terminal.

    a key or the mouse -> keys.py -> a new Terminal (state.py) -> scenes.py -> the screen

app.py turns that loop and runs the jobs, and files.py keeps the files in step. scenes.py, maps.py
and pages.py paint styled text, which widgets.py puts on the screen.
"""
