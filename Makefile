# Needs only Python 3.11 or later. To choose one: make demo PYTHON=/path/to/python
VENV := .venv
BIN := $(VENV)/bin
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11 python; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && break; done)
# A copy of the lock that was last installed. It is compared by content, so a checkout alone reinstalls nothing.
INSTALLED := $(VENV)/installed.lock

.PHONY: demo test lint install

demo: install
	$(BIN)/gakju ingest evals/samples/gureum_travel_2024.pdf evals/samples/gureum_travel.pdf evals/samples/baram_travel.pdf --collection demo
	$(BIN)/gakju diff gureum_travel_2024 gureum_travel --collection demo
	$(BIN)/gakju compare --source gureum_travel --source baram_travel "휴대품 1개당 보상한도" --collection demo
	$(BIN)/gakju ask "구름손보에 2025년 3월 가입했는데 휴대품 1개당 보상한도는?" --collection demo

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	LANGGRAPH_CLI_NO_ANALYTICS=1 $(BIN)/langgraph validate

install:
	@cmp -s requirements.lock $(INSTALLED) || $(MAKE) --no-print-directory --always-make $(INSTALLED)

$(INSTALLED):
	@"$(PYTHON)" -c '$(NEW_ENOUGH)' 2>/dev/null || \
		{ echo "error: Python 3.11 or later was not found. Install it, or set PYTHON to its path." >&2; exit 1; }
	@echo "Installing into $(VENV). This takes a few minutes the first time."
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || "$(PYTHON)" -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps -r requirements.lock -e .
	cp requirements.lock $@
