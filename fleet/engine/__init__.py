"""How a lazy sequence and a named function work. The exercise reads well without this."""
