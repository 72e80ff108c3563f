PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: demo test test-browser lint

demo: .venv/installed-demo
	$(BIN)/python manage.py migrate --verbosity 0
	$(BIN)/python manage.py seed_demo
	$(BIN)/python manage.py rebuild_tagrec
	$(BIN)/python manage.py runserver --noreload 127.0.0.1:$(PORT)

test: .venv/installed-dev
	$(BIN)/pytest -n auto

# Needs `chromium` on the PATH.
test-browser: .venv/installed-dev
	$(BIN)/pytest -m browser

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed-demo: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	touch $@

.venv/installed-dev: pyproject.toml requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	touch $@ .venv/installed-demo
