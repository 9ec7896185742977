"""A user's code, in a process of its own, so that a hang or a crash costs one game alone.

programs       `exec:COMMAND`, in any language
functions      a Python shooter or hider; `keeper` is the process that runs it
packing        how a function gets there
fleets         the rules that a hider's fleet is held to
"""
