"""Someone else's code, run in a child process, where a hang or a crash costs one game alone.

This guards against accidents; it is no sandbox. Start at kinds.py.

kinds        what a spec names, and how each kind of bot is played; a new kind goes here
opponents    a bot as the line game's `--opponent`
rounds       one shooter on one layout
link         the talk with a child, and the wait for it
host         the child in which Python code or a C library lives
library      the course's C header
"""
