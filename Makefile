PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/core
	$(BIN)/spacy-metaphor annotate examples/sample.txt

test: .venv/dev
	$(BIN)/python -m pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy spacy_metaphor

.venv/core: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/core .venv/english
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable ".[train,office,ray,dev]"
	touch $@

# spaCy's small English pipeline is not on PyPI.
.venv/english: | .venv/core
ifeq ($(shell command -v micromamba),)
	$(BIN)/python -m spacy download en_core_web_sm
else
	micromamba create --quiet --yes --no-deps --prefix $(CURDIR)/.venv/conda \
		--channel conda-forge spacy-model-en_core_web_sm
	cp -R .venv/conda/en_core_web_sm* .venv/lib/python3*/site-packages/
endif
	touch $@
