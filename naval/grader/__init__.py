"""`naval grade`: a student's C program against the assignment. Start at grading.py.

- What is asked: checks.py, advice.py and causes.py, with their inputs in cases.py.
- What was handed in: submissions.py, which opens folders and zips with archives.py.
- How a program is tried: trial.py, toolchain.py, limits.py, and the opponent in c/.
  screen.py reads what it printed.
- What is given back: feedback.py for a student, marks.py for a teacher, and keep.py for `--keep`.
"""
