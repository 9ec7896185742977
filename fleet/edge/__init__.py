"""Files and commands."""
