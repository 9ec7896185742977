"""Learning the weights of `master`; docs/solver.md has the method."""
