"""The machinery of the shooter `master`. docs/solver.md describes it."""
