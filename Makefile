PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12
KERNELS := $(shell grep -rl --include='*.py' '@compiled' parcels services)

.PHONY: install demo test test-oldest lint

install: .venv/.installed .venv/.kernels

.venv/.dev: EXTRAS := [dev]
.venv/.installed .venv/.dev: pyproject.toml constraints.txt
	@$(PYTHON) groundline/platforms.py
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --disable-pip-version-check --constraint constraints.txt --editable '.$(EXTRAS)'
	touch .venv/.installed $@

# numba keeps a compiled kernel until its own file changes, and does not notice a change to one that it calls.
.venv/.kernels: $(KERNELS)
	find parcels services -name '*.nb[ic]' -delete
	mkdir -p .venv && touch $@

demo: install
	$(BIN)/groundline demo

# A file's tests share a process, and so their stack. Files start in order, since those with few tests are the slowest.
test: .venv/.dev .venv/.kernels
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder $(ARGS)

# With each direct dependency at the floor that pyproject.toml states.
test-oldest: .venv/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv venv --seed --clear --python $(BIN)/python build/oldest
	$(BIN)/python -m tests.support.floors > build/floors.txt
	$(BIN)/uv pip install --python build/oldest --constraints build/floors.txt --editable '.[dev]'
	build/oldest/bin/pytest --numprocesses auto --dist loadfile $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings
