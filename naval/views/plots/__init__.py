"""Figures, by subject. matplotlib loads only when one is drawn."""
