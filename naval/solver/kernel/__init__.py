"""The exact count, compiled by numba. The solver's loops and arrays stay here."""

from naval.solver.machine_code import NumbaMissing, announce_loading

announce_loading(begins=True)
try:
    import numba  # noqa: F401
except (ImportError, OSError) as error:  # OSError: llvmlite's library does not load
    raise NumbaMissing(str(error)) from error
finally:
    announce_loading(begins=False)
