"""What the assignment asks, one file for each part. advice.py has what it leaves open."""

from naval.grader.checks import files, memory, play, report

CHECKS = (*files.CHECKS, *play.CHECKS, *report.CHECKS, *memory.CHECKS)
