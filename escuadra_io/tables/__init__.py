"""From bytes to the rows of a table.

text      bytes become text
reader    the reader itself, which calls the three below
forms     the first lines tell the separator, the titles and which field holds each column
marks     the numbers tell whether a point or a comma stands between thousands
rows      text is cut into lines, and a line becomes values
"""
