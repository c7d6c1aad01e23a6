PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test lint bench figures chaos

run: .venv/installed
	$(BIN)/wordparlor run

test: .venv/installed-dev
	$(BIN)/pytest -n auto $(TESTS)

lint: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ONLY)

figures: .venv/installed-dev
	$(BIN)/python -m benchmarks --record $(ONLY)

chaos: .venv/installed-dev
	$(BIN)/python -m tests.chaos $(CHAOS)

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15))' || \
		{ echo "wordparlor needs Python 3.15 or later. Name one, as in: make run PYTHON=python3.15" >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
		{ echo "$(PYTHON) has no venv module. On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	@echo "Installing into .venv. This happens once."
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.txt --editable .
	@touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
