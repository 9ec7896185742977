"""What makes the game exact and fast, and its polygons sound. The rules are not here."""
