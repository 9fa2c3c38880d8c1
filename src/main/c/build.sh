#!/usr/bin/env bash
# Links PostgreSQL's own pglz from its static archive into OUT/libpgcommon.so, which the runnable jar carries.
# A missing tool never fails the build: OUT/libpgcommon.properties then holds the cause, and the row is unavailable.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")/../../.." && pwd)
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"
out=$1
mkdir -p "$out"
rm -f "$out/libpgcommon.so"

give_up() {
  echo "missing=$1, then build again" >"$out/libpgcommon.properties"
  exit 0
}

cc=$(provide_cc) || give_up "the build found no C compiler: install gcc"
archive=$(provide_libpgcommon) ||
  give_up "the build found no libpgcommon_shlib.a: install postgresql-server-dev-all (Debian) or libpq (conda-forge)"

prefix=
[ "$(uname -s)" != Darwin ] || prefix=_
"$cc" -shared -o "$out/libpgcommon.so" "-Wl,-u,${prefix}pglz_compress" "-Wl,-u,${prefix}pglz_decompress" "$archive" ||
  give_up "the C compiler could not link libpgcommon_shlib.a: mend what the build printed"

# The archive names its own release in the table behind pg_config.
version=$(LC_ALL=C grep -aoE 'PostgreSQL [0-9]+[.a-z]+[0-9]*' "$archive" | sed -n 1p) || version="PostgreSQL, release unknown"
echo "version=$version" >"$out/libpgcommon.properties"
