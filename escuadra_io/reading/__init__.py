"""From bytes to text, and from text to the rows of a table."""
