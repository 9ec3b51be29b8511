PYTHON ?= python3
BIN := .venv/bin
LOWEST := .venv/lowest
# The build that CI tests with. Where it can't be had, pip chooses another.
TORCH := torch==2.13.0
# These need no extra but [studies], and reach every dependency of the core.
CORE_TESTS := -k "not trained and not --ray" tests/words tests/encoding \
	tests/components/test_attributes.py tests/components/test_editing.py \
	tests/components/test_storage.py tests/analysis/test_annotate.py \
	tests/analysis/test_bundled.py tests/analysis/test_compare.py tests/analysis/test_dates.py \
	tests/analysis/test_reading*.py tests/analysis/test_words.py

.PHONY: demo test test-lowest lint

demo: .venv/core
	$(BIN)/spacy-metaphor annotate examples/sample.txt

# One thread for each worker, or torch's threads would wait on each other.
test: .venv/dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist loadfile --durations 10

# The core at the lowest versions that setup.cfg allows. A later weasel would bring
# typer-slim, whose files overwrite typer's.
test-lowest: .venv/dev
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(LOWEST)
	$(BIN)/uv pip install --python $(LOWEST) --resolution lowest-direct \
		--editable ".[studies]" weasel==0.4.1
	$(BIN)/uv pip install --python $(LOWEST) --quiet \
		conllu hypothesis openpyxl pytest pytest-xdist python-docx
	cp -R .venv/lib/python3*/site-packages/en_core_web_sm* $(LOWEST)/lib/python3*/site-packages/
	$(LOWEST)/bin/python -m pytest --numprocesses 2 --dist loadfile $(CORE_TESTS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy spacy_metaphor

.venv/core: setup.cfg
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' || { \
		echo "This needs Python 3.11 to 3.14, and $(PYTHON) is: $$($(PYTHON) --version 2>&1)"; \
		echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; } >&2
	$(PYTHON) -m venv .venv
	@echo "Downloading spaCy, ONNX Runtime and the file readers."
	$(BIN)/pip install --editable ".[studies]"
	touch $@

.venv/dev: .venv/core .venv/english
	@echo "Downloading torch and the other training tools. With CUDA, torch is several GB."
	$(BIN)/pip install $(TORCH) || echo "$(TORCH) is not available here, so pip will choose."
	$(BIN)/pip install --editable ".[train,studies,ray,dev]"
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
