"""`python -m tests.benchmarks [NAME...]` runs the `main` of each benchmark module."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

if __name__ == "__main__":
    found = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    known = [name.removeprefix("bench_") for name in found if name.startswith("bench_")]
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(known)}")
    for name in sys.argv[1:] or known:
        print(f"\n== {name}", flush=True)
        try:
            import_module(f"tests.benchmarks.bench_{name}").main()
        except pytest.skip.Exception as skipped:
            print(f"skipped: {skipped}")
