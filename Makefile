# Each target sets up .venv from the lock file first. ARGS goes to the command that it runs.
PYTHON ?= python3
CORES ?= 8

export PATH := $(CURDIR)/.venv/bin:$(PATH)
export PYTHONPATH := $(CURDIR)/src

.PHONY: reproduce test lint bench lock

# Each job has dozens of source files among its inputs, so only progress and errors are printed.
reproduce: .venv/installed
	.venv/bin/python -m snakemake --quiet rules --cores $(CORES) $(ARGS)

test: .venv/installed
	.venv/bin/python -m pytest --numprocesses auto --dist loadfile $(ARGS)

lint: .venv/installed
	.venv/bin/python -m ruff check
	.venv/bin/python -m ruff format --check
	.venv/bin/python -m mypy
	.venv/bin/snakefmt --check Snakefile workflow
	.venv/bin/python -m snakemake --lint --config paris_source=none

bench: .venv/installed .venv-peers/installed
	.venv/bin/python benchmarks/run.py $(ARGS)

# Needs uv. Keeps the pinned versions that pyproject.toml still allows.
lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-annotate --no-header --quiet --output-file requirements.lock

.venv/installed: requirements.lock pyproject.toml
	@$(PYTHON) .ci/check_platform.py
	test -x .venv/bin/python || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --no-deps --requirement requirements.lock
	.venv/bin/python -m pip install --quiet --no-deps --editable .
	touch $@

# The peers need NumPy 1, and so Python 3.11 or 3.12.
.venv-peers/installed: benchmarks/peers.lock
	test -x .venv-peers/bin/python || $(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --no-deps --requirement benchmarks/peers.lock
	touch $@
