PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

.PHONY: run test check lock screenshots installs bench faults pace convergence ladder-speed swiss-speed
.PHONY: arena bot-speed tune-poker tune-duel train-duel best-response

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

# Name the Pythons as in: make installs ARGS="python3.11 python3.14"
installs: $(VENV)/.dev
	$(BIN)/python -m tests.installs $(ARGS)

# Choose parts as in: make bench ARGS="moves push"
bench: $(VENV)/.dev
	@$(BIN)/python -m tools.benchmarks.site_speed $(ARGS)

pace: $(VENV)/.dev
	$(BIN)/python -m games.engine.length

convergence: $(VENV)/.dev
	$(BIN)/python -m tools.benchmarks.convergence

ladder-speed: $(VENV)/.dev
	$(BIN)/python -m tools.benchmarks.ladder_speed

swiss-speed: $(VENV)/.dev
	$(BIN)/python -m tools.benchmarks.swiss_speed

# Pass options as in: make faults ARGS="--seed 2 --matches 500"
faults: $(VENV)/.dev
	$(BIN)/python -m tests.faults $(ARGS)

ARENA := $(BIN)/liars arena --matches 2000 --seed published --jobs 2
arena: $(VENV)/.dev
	for game in poker duel; do \
	  $(ARENA) --game $$game medium easy || exit; \
	  for other in medium easy always-call never-call lowest-raise always-bluff bluff-then-call; do \
	    $(ARENA) --game $$game hard $$other || exit; \
	  done; \
	done
	$(ARENA) hard medium medium medium
	$(ARENA) medium easy easy easy

bot-speed tune-poker tune-duel train-duel best-response: export OPENBLAS_NUM_THREADS := 1

bot-speed: $(VENV)/.dev
	$(BIN)/python -m tools.benchmarks.bot_speed

tune-poker: $(VENV)/.dev
	$(BIN)/python -m tools.tuning.poker medium
	$(BIN)/python -m tools.tuning.poker hard

tune-duel: $(VENV)/.dev
	$(BIN)/python -m tools.tuning.duel

train-duel: $(VENV)/.dev
	$(BIN)/python -m tools.duel_training

best-response: $(VENV)/.dev
	$(BIN)/python -m tools.benchmarks.duel_best_response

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
