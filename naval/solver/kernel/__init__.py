"""The exact count, compiled by numba. The solver's loops and arrays stay here."""
