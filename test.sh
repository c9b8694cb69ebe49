#!/usr/bin/env bash
# Every test of the library, the command and the Python package. Needs Rust and Python 3.10 or later, and
# installs the rest under target/.
set -euo pipefail
cd "$(dirname "$0")"
root=$PWD
work=$root/target/python

step() { printf '\n== %s\n' "$*"; }

step "Rust"
cargo test --locked

step "Python: lint and types"
rm -rf "$work/wheel"
# Fresh each time, so that nothing but the wheel can satisfy the tests.
python3 -m venv --clear "$work/venv"
export PATH="$work/venv/bin:$PATH" PYTHONDONTWRITEBYTECODE=1
pip install --quiet --disable-pip-version-check --no-compile --requirement python/tests/requirements.txt
ruff format --check --no-cache
ruff check --no-cache

step "Python: the wheel"
# With the settings of the Rust tests, so that the two share their work. Naming that profile would build a test.
CARGO_PROFILE_DEV_OPT_LEVEL=3 CARGO_PROFILE_DEV_DEBUG=${CARGO_PROFILE_TEST_DEBUG:-line-tables-only} \
  maturin build --strip --out "$work/wheel"
wheels=("$work"/wheel/*.whl)
pip install --quiet --disable-pip-version-check --no-compile "${wheels[0]}[ray]"
mypy --cache-dir "$work/mypy"

step "Python: tests, outside the checkout"
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
cd "$outside"
pytest --quiet "$root/python/tests"
