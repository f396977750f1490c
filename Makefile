# `make run` and `make test` need only Python 3.11+, git and make.
PYTHON ?= python3
BIN := .venv/bin
RUNTIME := .venv/.runtime
DEV := .venv/.dev

.PHONY: run quick test lint score scores ablate train bench load report lock

run: $(RUNTIME)
	$(BIN)/shopclerk chat

quick: $(DEV)
	$(BIN)/pytest -q -n 2 --dist loadfile -m "not slow"

test: $(DEV)
	$(BIN)/pytest -q -n 2 --dist loadfile --no-loadscope-reorder

lint: $(DEV)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

score: $(RUNTIME)
	$(BIN)/shopclerk fetch
	$(BIN)/python -m evaluator.local_evaluator

# Contributors' tools. They read AGENT_BENCH_DATA, take ARGS="..." and write to docs/results/.
ablate bench load report: $(DEV)
	$(BIN)/python -m evaluator.$@ $(ARGS)

scores: $(DEV)
	$(BIN)/python -m evaluator.scores $(ARGS)
	$(if $(ARGS),,$(BIN)/python -m evaluator.shop_scores)

train: $(DEV)
	$(if $(ARGS),,$(BIN)/python -m pip install -q -c constraints.txt -e ".[fine-tune]")
	$(if $(ARGS),,$(BIN)/python -m evaluator.training.classifiers)
	$(BIN)/python -m evaluator.training $(ARGS)

lock: $(DEV)
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

$(RUNTIME): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

$(DEV): pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e ".[dev]"
	touch $@ $(RUNTIME)
