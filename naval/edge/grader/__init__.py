"""`naval grade`: a student's C program against the assignment. checks/ holds what is asked."""
