"""Records as words and figures."""
