PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

.PHONY: run test check lock screenshots pace convergence ladder-speed swiss-speed

# Pass options as in: make run ARGS="--port 9000"
run: $(VENV)/.run
	@exec $(BIN)/liars serve $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest $(ARGS)

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.browser.screenshots docs/images

pace: $(VENV)/.dev
	$(BIN)/python -m games.pace

convergence: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.convergence

ladder-speed: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.ladder_speed

swiss-speed: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.swiss_speed

# Needs uv on the PATH.
COMPILE := uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate --python-version 3.11
lock:
	$(COMPILE) pyproject.toml --group build --group dev --output-file requirements/dev.txt
	$(COMPILE) pyproject.toml --group build --constraint requirements/dev.txt --output-file requirements/run.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Liars needs Python 3.11 or later. Try: make run PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run $(VENV)/.dev: $(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing the locked dependencies into $(VENV) ..."
	@$(PIP) install --require-hashes --requirement $<
	@$(PIP) install --no-deps --no-build-isolation --editable .
	@touch $@
