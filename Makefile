PYTHON ?= python3
CORES ?= all
MIRROR ?= $(EVENGRAPH_DATA)
BIN := .venv/bin
LOWEST := .venv-lowest/bin
QUICK_TESTS := pytest --numprocesses auto --maxprocesses 4 --dist loadgroup -m "not slow"

.PHONY: run test test-slow test-lowest bench install lint

run: install
	$(BIN)/snakemake --cores $(CORES)

test: install
	$(BIN)/$(QUICK_TESTS)

# A real SLURM, injected faults and fresh installations.
test-slow: install
	$(BIN)/pytest --numprocesses 2 --dist loadgroup -m slow

# Every suite takes hours. SUITE="walks lastfm" runs a part.
bench: install
	EVENGRAPH_DATA=$(MIRROR) $(BIN)/python benchmarks/run.py $(SUITE)

# The tests with the lowest version of each dependency that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear .venv-lowest
	$(LOWEST)/python -m pip install --quiet uv
	$(LOWEST)/uv pip install --python $(LOWEST)/python --resolution lowest-direct --editable .
	$(LOWEST)/uv pip install --python $(LOWEST)/python hypothesis playwright pytest pytest-xdist
	$(LOWEST)/$(QUICK_TESTS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

install: .venv/.installed

.venv/.installed: pyproject.toml envs/constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "evengraph needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint envs/constraints.txt --editable '.[dev]'
	touch $@
