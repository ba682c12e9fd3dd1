PYTHON ?= python3
PORT ?= 8050
BIN := .venv/bin
PIP := $(BIN)/python -m pip

.PHONY: run test test-site lint format bench picture gallery image pins
.PRECIOUS: .venv/.%

run: .venv/.requirements
	$(BIN)/python app.py --port $(PORT)

test: .venv/.requirements-dev $(if $(shell command -v npm),node_modules/.package-lock.json)
	$(BIN)/python -m pytest -n 3 --dist worksteal $(ARGS)

MAIN := playback regularization own_data sweep variance handling keeping work_is_kept overfitting lessons
test-site: .venv/.requirements-dev
	$(BIN)/python -c 'from components.cli import main; main()' export build/site
	VFNN_SITE=build/site $(BIN)/python -m pytest -n 2 -m "not needs_server" $(MAIN:%=tests/browser/test_%.py)

lint: .venv/.requirements-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npx biome ci --error-on-warnings
	npx tsc

format: .venv/.requirements-dev node_modules/.package-lock.json
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .
	npx biome check --write

bench: .venv/.requirements-dev
	$(BIN)/python -m benchmarks $(ARGS)

picture: .venv/.requirements-dev
	$(BIN)/python -m scripts.screenshot

gallery: .venv/.requirements-dev
	$(BIN)/python -m scripts.gallery

image: .venv/.requirements-dev
	$(BIN)/python -m scripts.image $(ARGS)

RESOLVE := $(BIN)/uv pip compile --quiet --only-binary :all:
PLATFORMS := $(foreach chip,x86_64 aarch64,$(chip)-manylinux_2_28 $(chip)-apple-darwin) x86_64-pc-windows-msvc
pins: .venv/.requirements-dev
	$(RESOLVE) pyproject.toml --extra deploy --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" -o requirements.txt $(ARGS)
	for version in 3.11 3.12 3.13 3.14 3.15; do for platform in $(PLATFORMS); do \
		$(RESOLVE) requirements.txt --offline --no-deps --python-version $$version \
		--python-platform $$platform >/dev/null || exit; done; done

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "vfnn needs Python 3.11 or newer. Name one, as in: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.%: %.txt requirements.txt | $(BIN)/pip
	$(PIP) install --quiet -r $<
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
