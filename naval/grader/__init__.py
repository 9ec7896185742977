"""`naval grade`: a student's C program against the assignment. Start at grading.py.

- What is asked: checks.py, advice.py and causes.py, with their inputs in cases.py.
- How a program is tried: submissions.py, toolchain.py, trial.py, limits.py, and the opponent in c/.
  screen.py reads what it printed.
- What is given back: feedback.py for a student, marks.py for a teacher, and repro.py.
"""
