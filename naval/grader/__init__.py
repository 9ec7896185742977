"""`naval grade`: a student's C program against the assignment. Start at grading.py.

- What is asked: checks.py, advice.py and causes.py, with their inputs in cases.py.
- What was handed in: submissions.py says whose files are whose, from the names that labels.py
  reads. sources.py says which of them are the program, and archives.py opens folders and zips.
- How a program is tried: trial.py, toolchain.py, limits.py, confinement.py, and the opponent in
  c/. screen.py reads what it printed.
- What is given back: feedback.py for a student, marks.py for a teacher, moodle.py for
  Moodle, and keep.py for `--keep`.
"""
