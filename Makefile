PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)

.PHONY: run test lint install

run: install
	-@.venv/bin/parcha model
	.venv/bin/parcha serve $(ARGS)

test: install
	.venv/bin/pytest -n 2 --dist loadfile $(ARGS)

lint: install
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/parcha makemigrations --check --dry-run

install: | $(UV)
	$(UV) sync

# Debian's and Ubuntu's Python may have neither pip nor venv; uv's own installer is the last resort.
.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv \
	|| ($(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv) \
	|| (curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL=.tools/bin sh)
	test -x $@
