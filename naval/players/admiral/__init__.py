"""The machinery of the shooter `admiral`. docs/admiral.md describes it."""
