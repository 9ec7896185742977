"""A quicker way to the winning region, for an outline whose edges cross many vertices' cells.

The verdict can change only across three kinds of line: an edge of the polygon, a border between
two cells and, within a cell, an edge halved towards its vertex. The region's outline turns where
two of them meet, so it is found with arrays, and no shape is cut out of another.

diagram   the edges and the borders; a point is the complex number x + iy
cuts      where edges, whole or halved, cut the borders
turns     where the outline turns
faces     from those turns to polygons

A coincidence, such as three lines through one point, may defeat it. Then it gives no answer, and
../overlay.py, which is plainer and slower, does the work.
"""
