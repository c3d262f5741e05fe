PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP_INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --no-deps
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-header --no-annotate

.PHONY: run install test test-smoke test-slow drill lint pins

# With exec, a signal that make passes on reaches Ori rather than a shell.
run: install
	@exec $(BIN)/ori up

install: $(VENV)/.installed

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

# In one process, as a call in real time needs the cores to itself.
test-smoke: $(VENV)/.installed-dev
	$(BIN)/pytest -m smoke --durations 10 $(ARGS)

test-slow: $(VENV)/.installed-dev
	$(BIN)/pytest -m slow --ignore tests/drill $(ARGS)

drill: $(VENV)/.installed-dev
	ORI_TEST_DRILL_SEED=$(SEED) $(BIN)/pytest -m slow tests/drill -rP --show-capture=stdout $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Re-pin after editing pyproject.toml. uv prefers the versions it finds in its output file, so
# that is seeded with the present pins and, over them, the versions now installed.
pins: $(BIN)/uv
	$(BIN)/uv pip freeze --quiet --python $(VENV) --exclude-editable \
		| cat - requirements/dev.txt | awk -F '==' '!seen[$$1]++ || /;/' > $(VENV)/pins.txt
	$(COMPILE) --extra dev --output-file $(VENV)/pins.txt
	cp $(VENV)/pins.txt requirements/dev.txt
	$(COMPILE) --output-file $(VENV)/pins.txt
	cp $(VENV)/pins.txt requirements/base.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Ori needs Python 3.11 or newer. Name one: make run PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(BIN)/uv: | $(BIN)/pip
	$(PIP_INSTALL) uv

$(VENV)/.installed: pyproject.toml requirements/base.txt | $(BIN)/pip
	$(PIP_INSTALL) --requirement requirements/base.txt
	$(PIP_INSTALL) --quiet --editable .
	@touch $@

$(VENV)/.installed-dev: $(VENV)/.installed requirements/dev.txt
	$(PIP_INSTALL) --quiet --requirement requirements/dev.txt
	@touch $@
