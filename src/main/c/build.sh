#!/usr/bin/env bash
# Builds the native libraries that the runnable jar carries, into OUT:
#   libbaselines.so   our own C
#   libpglztuned.so   our pglz, at the -O2 that PostgreSQL is built with
#   libpagefast.so    our page-fast, likewise
#   libpagefastavx2.so  the same without AVX-512, for a JVM that is told to do without it
#   libpagefastportable.so  and without BMI2 too
#   libpreload.so     what puts a codec into a server
#   libpgcommon.so    PostgreSQL's pglz and hash, linked from its static archive
# A missing tool never fails the build: LIBRARY.properties then holds the cause, and those rows are unavailable.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")/../../.." && pwd)
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"
out=${1:?usage: build.sh OUT}
mkdir -p "$out"

# An edit of the Java should not wait for the C.
inputs=$({ find "$ROOT/src/main/c" -type f -exec cksum {} + && cksum "$(find_cc)" "$(find_libpgcommon)"; } 2>/dev/null | cksum) || inputs=
[[ -z $inputs || $inputs != "$(cat "$out/built-from" 2>/dev/null)" ]] || exit 0
rm -f "$out"/lib{baselines,pglztuned,pagefast,pagefastavx2,pagefastportable,preload,pgcommon}.so "$out/built-from"

missing() { echo "missing=$2, then build again" >"$out/$1.properties"; }

if ! cc=$(provide_cc); then
  for library in lib{baselines,pglztuned,pagefast,pagefastavx2,pagefastportable,preload,pgcommon}; do
    missing "$library" "the build found no C compiler: install gcc"
  done
  exit
fi

compile() { # LIBRARY LEVEL ARGUMENTS...
  if "$cc" "$2" -g -Wall -Wextra -shared -fPIC -o "$out/$1.so" "${@:3}"; then
    echo "version=$("$cc" --version | sed -n 1p), $2" >"$out/$1.properties"
  else
    missing "$1" "the C compiler could not build it from src/main/c: mend what the build printed"
  fi
}

compile libbaselines -O3 "$ROOT"/src/main/c/*.c
compile libpglztuned -O2 "$ROOT/src/main/c/pglz/pglz_tuned.c"
compile libpagefast -O2 -std=c11 "$ROOT/src/main/c/page_fast/page_fast.c"
compile libpagefastavx2 -O2 -std=c11 -DPAGE_FAST_NO_AVX512 "$ROOT/src/main/c/page_fast/page_fast.c"
compile libpagefastportable -O2 -std=c11 -DPAGE_FAST_PORTABLE "$ROOT/src/main/c/page_fast/page_fast.c"
compile libpreload -O2 "$ROOT/src/main/c/preload/codec_preload.c" -ldl

keep=-Wl,-u,
[ "$(uname -s)" != Darwin ] || keep+=_
if ! archive=$(provide_libpgcommon); then
  missing libpgcommon "the build found no libpgcommon_shlib.a: install postgresql-server-dev-all (Debian) or libpq (conda-forge)"
elif "$cc" -shared -o "$out/libpgcommon.so" "$keep"{pglz_compress,pglz_decompress,hash_bytes} "$archive"; then
  # The archive names its own release in the table behind pg_config.
  version=$(LC_ALL=C grep -aoE 'PostgreSQL [0-9]+[.a-z]+[0-9]*' "$archive" | sed -n 1p) || version="PostgreSQL, release unknown"
  echo "version=$version" >"$out/libpgcommon.properties"
else
  missing libpgcommon "the C compiler could not link libpgcommon_shlib.a: mend what the build printed"
fi
grep -qs '^missing=' "$out"/lib*.properties || echo "$inputs" >"$out/built-from"
