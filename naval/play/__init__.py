"""A game as any screen needs it."""
