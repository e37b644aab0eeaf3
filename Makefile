PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.txt

.PHONY: install demo test lint messages bench image

install: .venv/.installed

demo: install
	$(BIN)/rating-office demo $(ARGS)

# For a part of the suite: make test ARGS=tests/players
test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses auto $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/django-admin makemigrations --check --dry-run --settings tests.settings --pythonpath .

# About fifteen minutes. For a part: make bench ARGS="month loading"
bench: install
	$(PIP) --editable '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

# As root, with buildah and mmdebstrap.
image: .venv/.installed-dev
	.ci/image

messages: .venv/.installed-dev
	$(BIN)/python -m tools.messages

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml requirements.txt $(wildcard federation/locale/*/*/*.po federation/formats/locale/*/*/*.po) | $(BIN)/pip
	$(PIP) --editable .
	@touch $@

# The checking tools come only when a check is run, so that the demo starts sooner.
.venv/.installed-dev: .venv/.installed
	$(PIP) --editable '.[dev]'
	@touch $@
