PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable
# pip leaves an editable install uncompiled, and then every start is slower where Python may not cache.
COMPILE := $(BIN)/python -m compileall -q escuadra_io fleet magnet naval

.PHONY: play test lint words reference bench notebooks pictures

# At a terminal and with no ARGS, the full-screen game; otherwise the line game.
play: .venv/with-game
	@if [ -t 0 ] && [ -t 1 ] && $(if $(ARGS),false,true); then exec $(BIN)/naval play; fi; \
	exec $(BIN)/batalla_naval docs/examples/barcos.csv reporte.txt $(ARGS)

test: .venv/with-test
	$(BIN)/python -m pytest --numprocesses auto $(ARGS)

lint: .venv/with-test .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

words: .venv/with-test
	$(BIN)/python -m tests.catalogue

reference: .venv/with-test
	$(BIN)/python -m tests.reference

bench: .venv/with-test
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: .venv/with-test
	$(BIN)/python -m tests.naval.tui.picture docs/images/play.png
	$(BIN)/python -m tests.naval.web.picture docs/images/serve.png
	$(BIN)/doble_nada --point 1,1 --lang en --image docs/images/doble_nada.png
	$(BIN)/magnet region docs/examples/ele.csv --image docs/images/region.png
	$(BIN)/fleet plan docs/examples/flota.csv --attacker Vader --plot docs/images/plan.png
	$(BIN)/fleet campaign docs/examples/rebeldes.csv docs/examples/flotas.csv --plot docs/images/campaign.png
	$(BIN)/naval hint docs/examples/tiros.csv --plot docs/images/hint.png
	$(BIN)/naval arena --games 5000 --plot docs/images/arena.png

notebooks: .venv/with-notebooks
	$(BIN)/jupyter lab docs/notebooks $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Escuadra needs Python 3.11 or later: make PYTHON=/path/to/python")'
	$(PYTHON) -m venv .venv

.venv/with-game: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@$(COMPILE)
	@touch $@

.venv/with-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@$(COMPILE)
	@touch $@ .venv/with-game
