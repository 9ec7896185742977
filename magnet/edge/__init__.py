"""Files, commands and the window."""
