"""Who shoots and who hides: shooters, hiders, levels and their matches."""
