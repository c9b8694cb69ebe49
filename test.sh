#!/usr/bin/env bash
# The full tests: `cargo test`, and then the Python package, Ray, the page in a browser, and the linters.
#
#   ./test.sh [--no-cargo-test]
#
# Needs Rust and Python 3.10 or later, and for the page Node.js 20 or later and Chromium or Firefox. It installs the rest, under
# target/ and web/node_modules/. A part that can't run here is named and left out, or fails if $CI is set.
set -euo pipefail
cd "$(dirname "$0")"
root=$PWD
work=$root/target/python
left_out=

step() { printf '\n== %s\n' "$*"; }

leave_out() {
  echo "Not run: $*" >&2
  [ -z "${CI:-}" ] || exit 1
  left_out+=$'\n'"  $*"
}

has() { command -v "$1" >/dev/null; }

case $* in
  "")
    step "Rust"
    cargo test --locked
    ;;
  --no-cargo-test) ;;
  *)
    echo "usage: ./test.sh [--no-cargo-test]" >&2
    exit 2
    ;;
esac

step "Python: the wheel"
rm -rf "$work/wheel"
# Fresh each time, so that nothing but the wheel can satisfy the tests.
python3 -m venv --clear "$work/venv"
# Ray starts many Pythons, which must not each compile it.
export PATH="$work/venv/bin:$PATH" PYTHONPYCACHEPREFIX="$work/bytecode"
unset PYTHONDONTWRITEBYTECODE
pip install --quiet --disable-pip-version-check --no-compile --requirement python/tests/requirements.txt
# With the settings of the Rust tests, so that the two share their work. Naming that profile would build a test.
CARGO_PROFILE_DEV_OPT_LEVEL=3 CARGO_PROFILE_DEV_DEBUG=${CARGO_PROFILE_TEST_DEBUG:-line-tables-only} \
  maturin build --strip --out "$work/wheel"
wheels=("$work"/wheel/*.whl)
pip install --quiet --disable-pip-version-check --no-compile "${wheels[0]}"
.ci/install-ray "${wheels[0]}" || {
  [ $? = 3 ] || exit 1
  leave_out "the Ray tests, since Ray has no wheel for $(python3 --version) on $(uname -sm)"
}

step "Python: tests, outside the checkout"
outside=$(mktemp -d)
trap 'rm -rf "$outside"' EXIT
(cd "$outside" && pytest --quiet -ra "$root/python/tests")

step "The page"
if has npm && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; then
  npm --prefix web ci --no-audit --no-fund
  browsers=2
  has chromium-headless-shell || has chromium || has chromium-browser || has google-chrome || {
    leave_out "the tests in Chromium, which need chromium-headless-shell, chromium, chromium-browser or google-chrome on the PATH"
    browsers=$((browsers - 1))
  }
  has firefox-esr || has firefox || {
    leave_out "the tests in Firefox, which need firefox-esr or firefox on the PATH"
    browsers=$((browsers - 1))
  }
  [ "$browsers" = 0 ] || npm --prefix web test
  npm --prefix web run lint
else
  leave_out "the browser tests, Biome and tsc, which need Node.js 20 or later, with npm"
fi

step "Lint"
cargo fmt --all --check
rustfmt --check --edition 2024 fuzz/*.rs
cargo clippy --locked --workspace --all-targets -- --deny warnings
ruff format --check --no-cache
ruff check --no-cache
mypy --cache-dir "$work/mypy"
python3 .ci/imports.py

step "Passed${left_out:+, but these were not run:$left_out}"
