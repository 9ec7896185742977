"""Records as text, HTML and figures."""
