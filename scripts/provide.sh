#!/usr/bin/env bash
# Prints the path of a tool, and installs it where it is missing. `live` calls this once it knows that it needs one.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"
"provide_${1:?usage: provide.sh TOOL}"
