#!/usr/bin/env bash
# Measures how often `compare` is wrong, with its default settings. It takes about three hours.
#   run.sh LOG [TRIALS]    TRIALS (default 20) of each: identical code and a planted slowdown, idle and beside a busy loop
# Each trial adds a line to LOG, so a stopped run goes on where it was. Exit status 1 means that a bound was missed.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"
log=${1:?usage: run.sh LOG [TRIALS]}
trials=${2:-20}
work=$(mktemp -d)
busy=
trap '[ -z "$busy" ] || kill "$busy"; rm -rf "$work"' EXIT

"$(provide_jdk)/bin/javac" -proc:none -cp "$("$ROOT/run.sh" build)" -d "$work" "$ROOT/scripts/calibrate/Slowed.java"
[ -s "$log" ] || printf 'machine\tcode\tseconds\tcompress\tspeedup\tdecompress\tspeedup\n' >"$log"

trial() { # MACHINE CODE B
  local start=$SECONDS verdicts
  verdicts=$("$ROOT/run.sh" compare lz4-pure "$3" --classpath "$work" --format csv --out "$work/run" 2>"$work/err" |
    awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next } { printf "\t%s\t%.4f", $at["verdict"], $at["speedup"] }') ||
    { cat "$work/err" >&2; exit 1; }
  printf '%s\t%s\t%s%s\n' "$1" "$2" $((SECONDS - start)) "$verdicts" | tee -a "$log" >&2
}

for ((round = 1; round <= trials; round++)); do
  for machine in idle busy; do
    if [ $machine = busy ]; then
      while :; do :; done &
      busy=$!
    fi
    [ "$(grep -c "^$machine.identical" "$log")" -ge "$round" ] || trial $machine identical lz4-pure
    [ "$(grep -c "^$machine.planted" "$log")" -ge "$round" ] || trial $machine planted Slowed
  done
  kill "$busy"
  busy=
done

# Every row counts: the decoder of the planted codec is unchanged, so a verdict on it is a false one too.
awk -F'\t' 'NR > 1 {
  cell = $1 ", " $2; n[cell]++; seconds[cell] += $3
  wrong[cell] += ($6 ~ /faster|slower/ || $4 == "faster" || $4 == ($2 == "identical" ? "slower" : "same"))
  right[cell] += ($2 == "identical" ? $4 == "same" && $6 == "same" : $4 == "slower")
} END {
  for (cell in n) {
    identical = cell ~ /identical/
    printf "%s: %d trials; %s %d; a false verdict in %d; mean %.0f s\n", cell, n[cell],
      identical ? "same in both rows" : "found", right[cell], wrong[cell], seconds[cell] / n[cell]
    if (wrong[cell] * 20 > n[cell]) missed = 1
    if (!identical && right[cell] < 0.9 * n[cell]) missed = 1
    if (cell == "idle, identical" && right[cell] < 0.75 * n[cell]) missed = 1
  }
  exit missed
}' "$log" | sort
