PYTHON ?= $(shell for p in python3 python3.11 python3.12 python3.13 python3.14; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock
NO_POSTGRES := ! $(BIN)/python -c 'from ixc_assets.local_postgres.binaries import *; find_binaries()' 2>/dev/null
NO_MARIADB := ! PATH="$$PATH:/usr/sbin" command -v mariadbd >/dev/null
NO_PANGO := ! $(BIN)/python -c 'import weasyprint' >/dev/null 2>&1

.PHONY: runtime install demo test lowest test-new-servers lint bench campaign fleet celery compose dbt lock

# Only the tests need MariaDB. These packages start no service, and --no-remove protects a MySQL.
install: runtime
	@if $(NO_MARIADB) && [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove \
			mariadb-server-core mariadb-client-core || true; fi
	@if $(NO_MARIADB) && command -v brew >/dev/null; then brew install mariadb || true; fi
	@if { $(NO_PANGO) || [ ! -d /usr/share/fonts/truetype/open-sans ]; } && [ "$$(id -u)" = 0 ] \
		&& command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-remove \
			libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 fonts-open-sans fonts-dejavu-core || true; fi
	@if $(NO_PANGO) && command -v brew >/dev/null; then brew install pango || true; fi

runtime: .venv/installed
	@if $(NO_POSTGRES) && [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql || true; fi
	@if $(NO_POSTGRES) && command -v micromamba >/dev/null; then \
		micromamba create -y -q -p "$$PWD/.venv/postgresql" -c conda-forge postgresql || true; fi
	@if $(NO_POSTGRES) && command -v brew >/dev/null; then brew install postgresql@17 || true; fi
	@if $(NO_POSTGRES); then $(PIP) --editable '.[postgres]'; fi

.venv/installed: pyproject.toml requirements.lock
	@[ -n "$(PYTHON)" ] || { echo "Python 3.11 or later is needed."; exit 1; }
	@echo "Installing into .venv. The first time takes a minute or two."
	@[ -x $(BIN)/pip ] || $(PYTHON) -m venv .venv
	@$(PIP) 'pip>=25.1'
	@$(PIP) --editable '.[pdf]' --group dev
	@touch $@

demo: runtime
	@$(BIN)/ixc-assets demo $(ARGS)

# The tests start hundreds of processes, and each would otherwise compile the package again.
test: install
	@$(BIN)/python -m compileall -q ixc_assets
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

LOWEST := .venv/lowest
# Together, these use every direct dependency.
SAMPLE := cli/test_commands.py config/test_cron.py defs/test_storage.py records/test_values.py \
	sources/test_certificates.py sources/test_network.py sources/mariadb/test_connecting.py \
	warehouse/test_checkpoints.py

# Each `>=` of pyproject.toml becomes `==`. Other packages keep the lock's version if they can.
lowest: install
	@$(BIN)/uv venv --quiet --allow-existing --python 3.11 $(LOWEST)
	@cp requirements.lock $(LOWEST)/requirements.txt
	@$(BIN)/python -c 'import tomllib; project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
		print(*project["dependencies"], "hypothesis", "pytest", "trustme", sep="\n")' | sed 's/>=/==/' \
		| $(BIN)/uv pip compile - --quiet --python $(LOWEST) --output-file $(LOWEST)/requirements.txt
	@$(BIN)/uv pip install --quiet --python $(LOWEST) --exact --editable . -r $(LOWEST)/requirements.txt
	env -u PYTHONDONTWRITEBYTECODE $(LOWEST)/bin/pytest -W ignore -p no:cacheprovider \
		$(addprefix ixc_assets_tests/,$(SAMPLE)) $(ARGS)

test-new-servers: .venv/new-servers/unpacked
	$(BIN)/pytest -n 3 --dist worksteal --new-servers=.venv/new-servers $(ARGS)

.venv/new-servers/unpacked: ixc_assets_tests/drills/new_servers.py | .venv/installed
	$(BIN)/python -m ixc_assets_tests.drills.new_servers $(@D)

lint: install
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: install
	@$(PIP) --group bench
	$(BIN)/python -m benchmarks $(ARGS)

campaign: install
	$(BIN)/python -m ixc_assets_tests.drills.campaign $(ARGS)

fleet: install
	$(BIN)/python -m ixc_assets_tests.drills.fleet $(ARGS)

compose: install
	$(BIN)/python -m ixc_assets_tests.drills.compose_services

dbt: install
	$(BIN)/python -m ixc_assets_tests.drills.dbt_example $(ARGS)

celery: install
	@$(PIP) --editable '.[celery]'
	$(BIN)/python -m ixc_assets_tests.drills.celery_workers

# Needs uv. The lock holds names and versions only.
lock:
	uv pip compile pyproject.toml --all-extras --group dev --group bench --universal \
		--python-version 3.11 --no-header --no-annotate --quiet --output-file requirements.lock
