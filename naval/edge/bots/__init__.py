"""Someone else's code, run in a child process, where a hang or a crash costs one game alone.

This guards against accidents; it is no sandbox. Start at kinds.py.

kinds        what a spec names, and how each kind of bot is played; a new kind goes here
opponents    a bot as the line game's `--opponent`
rounds       one shooter on one layout
link         the talk with a child, and its limits
host         the child in which Python code or a C library lives
calls        how a Python bot is called, and what it must return
sources      finding Python code, sending it, and its tracebacks
library      the course's C header
"""
