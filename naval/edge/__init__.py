"""Files, processes, the terminal and the commands."""
