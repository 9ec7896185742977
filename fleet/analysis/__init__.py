"""Questions that go beyond the exercise, answered with its functions."""
