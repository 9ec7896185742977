"""From the text of a file to the rings that it lists. docs/magnet.md describes the formats."""
