"""What makes the game fast and its polygons sound: float frames, outlines and repair."""
