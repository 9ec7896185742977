"""`naval play`, the full-screen game: naval/sitting/ in a terminal.

    a key or the mouse -> keys.py -> an intention -> naval/sitting/ -> a view -> scenes.py

app.py turns that loop and runs the jobs, and files.py keeps the files in step. scenes.py and
maps.py paint the view as styled text, which widgets.py puts on the screen.
"""
