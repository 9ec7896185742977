"""How a named function, a cycle and a check work. The exercise reads well without this."""
