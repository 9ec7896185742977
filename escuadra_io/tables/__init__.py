"""From bytes to the rows of a table.

text      bytes become text
reader    the reader itself, which calls the two below
forms     the first lines tell the separator, the titles and which field holds each column
rows      text is cut into lines, and a line becomes values
"""
