"""What can be known of a hidden layout. numba loads on the first count, not on import."""
