PYTHON ?= python3
BIN := .venv/bin
# Python compiles what it imports, which is a small part of what is installed.
INSTALL := $(BIN)/pip install --no-compile --editable

.PHONY: run test install lint model

run: install
	$(BIN)/newsdesk serve $(if $(PORT),--port $(PORT))

# On a first run, the checks pass the time that the model takes to download and build.
test: .venv/installed-dev
	$(MAKE) --no-print-directory --jobs 2 lint model
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder --durations 10

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

model: install
	$(BIN)/newsdesk prepare

install: .venv/installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Newsdesk needs Python 3.11 or newer. Name one: make PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml requirements.txt requirements-dev.txt | $(BIN)/pip
	$(INSTALL) '.[dev]'
	touch .venv/installed $@
