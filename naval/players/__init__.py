"""Who shoots and who hides: shooters, hiders, levels, and what their games add up to."""
