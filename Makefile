PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12

.PHONY: install demo test lint

install: .venv/.installed

.venv/.dev: EXTRAS := [dev]
.venv/.installed .venv/.dev: pyproject.toml constraints.txt
	@$(PYTHON) groundline/platforms.py
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --disable-pip-version-check --constraint constraints.txt --editable '.$(EXTRAS)'
	touch .venv/.installed $@

demo: install
	$(BIN)/groundline demo

# A file's tests share a process, and so their stack. Files start in order, since those with few tests are the slowest.
test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings
