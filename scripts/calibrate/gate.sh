#!/usr/bin/env bash
# Measures how often `compare --fail-unless-within 5` passes. It takes about ten minutes.
#   gate.sh LOG [TRIALS]    TRIALS (default 10) of each: identical code, and code that does 10% more work
# Exit status 1 means that the first passed less than 9 times in 10, or the second at all.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"
log=${1:?usage: gate.sh LOG [TRIALS]}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$(provide_jdk)/bin/javac" -proc:none -cp "$("$ROOT/run.sh" build)" -d "$work" "$ROOT/scripts/calibrate/Slowed.java"
[ -s "$log" ] || printf 'code\trow\tseconds\tstatus\n' >"$log"

trial() { # CODE A B OP
  local start=$SECONDS status=0
  "$ROOT/run.sh" compare "$2" "$3" --op "$4" --fail-unless-within 5 --classpath "$work" --jvm-arg=-Dslowed.every=10 \
    --out "$work/run" >"$work/output" 2>&1 || status=$?
  [[ $status == [03] ]] || { cat "$work/output" >&2; exit 1; }
  printf '%s\t%s\t%s\t%s\n' "$1" "$2 $4" $((SECONDS - start)) $status | tee -a "$log" >&2
}

for ((round = 1; round <= ${2:-10}; round++)); do
  trial identical page-fast page-fast decompress
  trial planted lz4-pure Slowed compress
done

awk -F'\t' 'NR > 1 { n[$1]++; passed[$1] += !$4 } END {
  for (code in n) printf "%s: passed %d of %d\n", code, passed[code], n[code]
  exit passed["planted"] > 0 || passed["identical"] < 0.9 * n["identical"]
}' "$log"
