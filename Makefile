PYTHON ?= python3
BIN := .venv/bin
LOWEST := $(CURDIR)/.venv-lowest

.PHONY: report test lint lowest mutants errata

report: .venv/.installed
	$(BIN)/alignlimits report -o report

# One worker takes all of a file, so that the ledger's claims are decided once.
test: .venv/.installed-dev
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright

# Each command once, on the lowest versions that pyproject.toml allows.
lowest: $(LOWEST)/.installed
	NUMBA_CACHE_DIR=$(LOWEST)/numba $(LOWEST)/bin/python tests/every_command.py

mutants: .venv/.installed
	$(BIN)/python tests/mutants.py
	$(BIN)/python tests/checker_mutants.py

errata: .venv/.installed
	$(BIN)/alignlimits errata > .venv/errata.md
	mv .venv/errata.md docs/errata.md
	$(BIN)/alignlimits show library > docs/library.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ .venv/.installed

$(LOWEST)/.installed: pyproject.toml
	$(PYTHON) -m venv --clear $(LOWEST)
	$(PYTHON) .ci/floors.py > $(LOWEST)/floors.txt
	$(LOWEST)/bin/python -m pip install --quiet --no-compile --constraint $(LOWEST)/floors.txt -e .
	touch $@
