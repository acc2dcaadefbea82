PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: run test check lint bench figures screenshots clean
.PHONY: test-install test-llm test-llm-command test-openspec test-spec-kit

run: $(VENV)/.run
	@$(BIN)/withme

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

check: lint test

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	$(BIN)/python -m evaluation.speed

figures: $(VENV)/.dev
	$(BIN)/withme setup
	$(BIN)/python -m evaluation

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.screenshots

# These download things, so `make test` leaves them out.
test-install: $(VENV)/.dev
	$(BIN)/python -m tests.installs

test-llm: $(VENV)/.dev
	$(BIN)/python -m tests.live

test-llm-command: $(VENV)/.dev
	$(BIN)/python -m tests.live.command

test-openspec: $(VENV)/.dev
	npm install --silent --prefix .cache/openspec @fission-ai/openspec@1.13
	$(BIN)/python -m tests.real_tools.openspec $(CURDIR)/.cache/openspec/node_modules/.bin/openspec

test-spec-kit: $(VENV)/.dev
	$(PYTHON) -m venv .cache/spec-kit
	.cache/spec-kit/bin/pip install --quiet --disable-pip-version-check 'specify-cli==1.2.*'
	$(BIN)/python -m tests.real_tools.spec_kit $(CURDIR)/.cache/spec-kit/bin/specify

clean:
	rm -rf $(VENV) .cache dist

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "withme needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	@echo "Installing withme into $(VENV). This happens once."
	@$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[mcp]'
	@$(BIN)/withme setup || true
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.run
