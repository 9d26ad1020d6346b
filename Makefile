# Every target sets up what it needs, in .venv. docs/setup.md has the details.

IS_RECENT = import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for p in python3 python3.11 python3.12 python3.13 python3.14; do \
	$$p -c '$(IS_RECENT)' 2>/dev/null && echo $$p && break; done)
BIN = .venv/bin
INSTALL = $(if $(shell uv --version 2>/dev/null),uv pip install --compile-bytecode --python $(BIN)/python,$(BIN)/python -m pip install) --quiet

# The workers already fill the cores, and BLAS threads on top of them only wait for each other.
ONE_THREAD = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

.PHONY: parity test mutants bench lint setup octave
.NOTPARALLEL:

parity: .venv/has-pyport octave
	$(BIN)/pyport parity --html report/parity
	$(BIN)/pyport bugs --brief --html report/bugs
	@printf '\nSide by side:     %s\nBug regressions:  %s\n' "$$PWD/report/parity/index.html" "$$PWD/report/bugs/index.html"

test: setup
	$(ONE_THREAD) $(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal $(ARGS)

mutants: .venv/has-extra-test octave
	$(ONE_THREAD) $(BIN)/python -m parity_tests.mutation $(ARGS)

bench: .venv/has-extra-bench octave
	$(BIN)/python -m benchmarks $(ARGS)

lint: .venv/has-extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/has-extra-test octave
	@$(BIN)/python -m tools.install_for_tests

octave: .venv/has-pyport
	@$(BIN)/pyport doctor --install --no-packages

.venv/has-pyport: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/has-extra-%: .venv/has-pyport
	$(INSTALL) --editable '.[$*]'
	@touch $@

# Where venv fails half way (Debian without python3-venv), its python must not be left to look like success.
$(BIN)/python:
	@test -n '$(PYTHON)' || { echo 'pyport needs Python 3.11 or later. Name one with: make PYTHON=/path/to/python' >&2; exit 2; }
	$(PYTHON) -m venv .venv || { rm -f $@; exit 2; }
