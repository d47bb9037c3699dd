PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
DJHTML := $(BIN)/djhtml --tabwidth 2

.PHONY: run test check format screenshots lock

# Pass options as in: make run ARGS="--port 9000"
run: $(VENV)/.run
	@exec $(BIN)/liars serve $(ARGS)

# Pass options as in: make test ARGS="-m slow tests/browser"
# The tests run on SQLite unless TEST_DATABASE_URL is set. DATABASE_URL may be a live site's.
test: $(VENV)/.dev
	DATABASE_URL="$$TEST_DATABASE_URL" PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --ds tests.settings \
	  -n auto --maxprocesses 8 --dist loadfile --no-loadscope-reorder -m "not slow" $(ARGS)

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(DJHTML) --check templates
	! LC_ALL=C.UTF-8 grep -rnE --include='*.html' '.{121}' templates
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

format: $(VENV)/.dev
	$(BIN)/ruff format .
	$(DJHTML) templates

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.browser.screenshots docs/images

# Needs uv on the PATH.
COMPILE := uv pip compile --quiet --universal --generate-hashes --no-header --no-annotate --python-version 3.11
# Nobody should need a compiler. http-ece has no wheel, but is plain Python.
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin windows
FIND_WHEELS := MACOSX_DEPLOYMENT_TARGET=14.0 uv pip install --quiet --dry-run --target $(VENV)/none \
  --only-binary :all: --no-binary http-ece --requirement requirements/dev.txt
lock:
	$(COMPILE) pyproject.toml --group build --group dev --output-file requirements/dev.txt
	$(COMPILE) pyproject.toml --group build --constraint requirements/dev.txt --output-file requirements/run.txt
	for platform in $(PLATFORMS); do for version in 3.11 3.12 3.13 3.14; do \
	  $(FIND_WHEELS) --python-platform $$platform --python-version $$version || exit; \
	done; done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Liars needs Python 3.11 or later. Try: make run PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run $(VENV)/.dev: $(VENV)/.%: requirements/%.txt pyproject.toml | $(BIN)/pip
	@echo "Installing the locked dependencies into $(VENV) ..."
	@$(PIP) install --require-hashes --requirement $<
	@$(PIP) install --no-deps --no-build-isolation --editable .
	@touch $@
