"""`python -m tests.training` learns the weights of `master`; docs/solver.md has the method."""
