#!/usr/bin/env bash
# Does the speed of a codec, delta encoder or chunker depend on which pages the JIT saw first? In a JVM with default
# flags, it warms one copy of the class on each file and one on all of them, and times both on that file, in turns.
#   alone.sh CLASS RELATION_FILE...    such as pagedyno.codec.columnar.PageFastCodec base/5/16384 base/5/16390
# Exit status 1 means that the two differ by more than 25% on some file.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"
: "${2:?usage: alone.sh CLASS RELATION_FILE...}"
"$(provide_jdk)/bin/java" --add-modules=jdk.incubator.vector -cp "$("$ROOT/run.sh" build)" "$ROOT/scripts/calibrate/Alone.java" "$@"
