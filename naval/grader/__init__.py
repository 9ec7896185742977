"""`naval grade`: a student's C program against the assignment. Start at grading.py.

- What is asked: checks/, with the inputs in ships.py and games.py.
- How a program is tried: submission.py, toolchain.py, trial.py, limits.py, and the opponent in c/.
- How it is told: telling.py, tables.py and keeping.py.
"""
