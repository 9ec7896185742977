"""From bytes to text, and from text to the rows of a table.

text      bytes become text
tables    the reader itself, which calls the five below
lines     text is cut into lines, and a line into fields
forms     the first lines tell the separator, the titles and where the data starts
headers   a header tells which field holds each column
titles    with no header, some lines cannot be data
rows      a line of data becomes values
"""
