"""Records as maps, tables, words and figures."""
