"""Many plays at once, and the region where the game is won."""
