#!/usr/bin/env bash
# Measures how often `compare` is wrong, with its default settings. It takes about an hour.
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

awk -F'\t' 'NR > 1 {
  cell = $1 ", " $2; n[cell]++; seconds[cell] += $3; ratio[cell] += $5
  if ($3 > longest[cell]) longest[cell] = $3
  if ($2 == "identical") hits[cell] += ($4 ~ /faster|slower/ || $6 ~ /faster|slower/)
  else hits[cell] += ($4 == "slower" && $3 < 60)
} END {
  for (cell in n) {
    same = cell ~ /identical/
    printf "%s: %s %d of %d; mean speedup %.3f; mean %.0f s, longest %d s\n", cell, same ? "called different" : "found",
      hits[cell], n[cell], ratio[cell] / n[cell], seconds[cell] / n[cell], longest[cell]
    if (same ? hits[cell] * 20 > n[cell] : hits[cell] * 10 < n[cell] * 9) missed = 1
  }
  exit missed
}' "$log" | sort
