"""Figures and JSON. A record's own table is written beside the record."""
