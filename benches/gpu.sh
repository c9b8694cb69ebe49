#!/usr/bin/env bash
# Checks and times the GPU kernel on this machine's first GPU, in under five minutes once it is built.
#
#   benches/gpu.sh [PATH/TO/queens]
#
# Given a program it needs no Rust, so both can be copied to a rented machine, with tests/data/known-counts.csv.
set -euo pipefail
export LC_ALL=C
root=$(dirname "$0")/..
queens=${1:-$root/target/release/queens}
[ $# = 1 ] || cargo build --release --locked --manifest-path "$root/Cargo.toml"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$queens" devices
device=${QUEENS_DEVICE:-$("$queens" devices | sed -n 's/:.*used by default$//p' | head -n 1)}
[ -n "$device" ] || { echo "no GPU would be used; QUEENS_DEVICE can name one" >&2; exit 2; }

# Sets $seconds, and gives the program's status.
count() {
  local TIMEFORMAT=%R status=0
  { time "$queens" count "$@" --device "$device" --quiet >"$scratch/out" 2>"$scratch/error" || status=$?; } 2>"$scratch/time"
  seconds=$(cat "$scratch/time")
  [ "$status" = 0 ] || [ "$status" = 3 ] || { cat "$scratch/error" >&2; exit 1; }
  return "$status"
}

report() {
  awk -v name="$1" -v value="$2" -v unit="$3" -v target="$4" \
    'BEGIN { printf "%-34s %10.2f %s%s\n", name, value, unit, target ? "   target: under " target (value < target ? "" : ", MISSED") : "" }'
}

# Whole counts, against the published ones, for as long as they are quick.
began=$SECONDS
for size in 8 13 16 17 18 19 20 21 22 23; do
  if [ "$SECONDS" -gt "$((began + 60))" ] || ! count "$size" --time-limit 40; then
    echo "n = $size was not reached in time"
    break
  fi
  known=$(awk -F, -v size="$size" '$1 == size { print $2 }' "$root/tests/data/known-counts.csv")
  [ "$(cat "$scratch/out")" = "$known" ] || { echo "n = $size gave $(cat "$scratch/out"), and not $known" >&2; exit 1; }
  start_up=${start_up:-$seconds}
  case $size in 22) target=3 ;; 23) target=12 ;; *) target= ;; esac
  report "n = $size, which is right" "$seconds" s "$target"
done

# Shards are of equal cost, so one stands for all. This is a real run, in which the CPU recounts some pieces.
# The time for n = 8 is taken as that of starting.
for case in "28 2000 20" "29 8000 100"; do
  read -r size shards target <<<"$case"
  if count "$size" --ledger "$scratch/$size" --shard "1/$shards" --time-limit 60; then
    report "n = $size, projected from 1/$shards" "$(awk "BEGIN { print ($seconds - ${start_up:-0}) * $shards / 3600 }")" hours "$target"
  else
    echo "1/$shards of n = $size takes over a minute"
  fi
  count "$size" --estimate --time-limit 25 || true
  sed -n "s/^estimated GPU time: */n = $size, by --estimate: /p" "$scratch/out"
done
