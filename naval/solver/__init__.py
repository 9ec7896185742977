"""What can be known of a hidden fleet. numba loads on the first count, not on import."""
