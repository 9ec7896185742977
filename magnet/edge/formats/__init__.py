"""From the text of a file to the rings that it lists. docs/magnet.md describes the formats.

listed       what every format gives
geometries   GeoJSON and WKT, which geojson.py and wkt.py parse
cells        a table with one of those in a column
tables       a table with a vertex in each row
groups       how its other columns sort the rows into rings
typed        points as people type them
vectors      as MATLAB has them, or all on one line
"""
