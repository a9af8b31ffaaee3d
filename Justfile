# List the recipes
default:
    @just --list

# Start everything on this machine
[positional-arguments]
up *arguments:
    uv run gieok up "$@"

# Run the tests
[positional-arguments]
test *arguments:
    uv run pytest "$@"

# Check style and types
lint:
    uv run ruff check
    uv run ruff format --check
    uv run lint-imports
    uv run mypy --strict
    npm install
    npm run lint

# Format, and fix what can be fixed
fmt:
    uv run ruff check --fix --exit-zero
    uv run ruff format
    npm install
    npm run format

# Time every feature, or run another benchmark of tests/benchmarks
bench name="product" *arguments:
    uv run python -m tests.benchmarks.{{ name }} {{ arguments }}

# Pin the versions that CI installs; `just constraints --upgrade` moves them on
constraints *options:
    uv pip compile pyproject.toml --group dev --universal --no-header --no-annotate --quiet --output-file constraints.txt {{ options }}
