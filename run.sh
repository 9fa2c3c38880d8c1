#!/usr/bin/env bash
# Builds pagedyno when its sources have changed, and runs a command. Try: ./run.sh --help
set -euo pipefail
ROOT=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"

SUM=$(command -v sha1sum || command -v shasum)
HEX8=$(printf '[0-9a-f]%.0s' {1..8})

java_sums() (cd "$ROOT" && find src/main/java -type f -print0 | LC_ALL=C sort -z | xargs -0 "$SUM")

# Changes with all else that a build is made of, the tools that decide its native rows included.
frame_fingerprint() (
  cd "$ROOT"
  {
    find pom.xml src/main -type f -not -path 'src/main/java/*' -print0 | LC_ALL=C sort -z | xargs -0 "$SUM"
    find_cc || true
    if archive=$(find_libpgcommon); then "$SUM" <"$archive"; fi
  } | "$SUM" | cut -c1-8
)

jar_of_sources() { echo "$TOOLS/builds/$(frame_fingerprint)-$(java_sums | "$SUM" | cut -c1-12).jar"; }

# Waits until no other call is building. The lock is a link to its owner's process id.
lock_build() {
  mkdir -p "$TOOLS/builds"
  until ln -s $$ "$TOOLS/build.lock" 2>/dev/null; do
    [ -w "$TOOLS" ] || { say "$TOOLS: cannot write there; set PAGEDYNO_TOOLS to another folder"; exit 1; }
    kill -0 "$(readlink "$TOOLS/build.lock")" 2>/dev/null || rm -f "$TOOLS/build.lock"
    sleep 0.3
  done
  trap 'rm -f "$TOOLS/build.lock"' EXIT
}

maven() {
  local mvn
  mvn=$(provide_maven) || return
  (cd "$ROOT" && "$mvn" --batch-mode -Dstyle.color=never "$@")
}

# Where only a few classes changed since Maven's last build, compiles just those. Fails where that will not do.
patch_jar() { # DRAFT
  local base edited classes status=0
  base=$TOOLS/builds/$(frame_fingerprint).whole
  [ -f "$base" ] && [ -f "$base.sums" ] || return 1
  # A source that is gone leaves its class behind, and a benchmark class has generated code.
  [ -z "$(comm -23 <(cut -c43- "$base.sums" | sort) <(java_sums | cut -c43- | sort))" ] || return 1
  edited=$(java_sums | grep -vxFf "$base.sums" | cut -c43-)
  [ -n "$edited" ] && [ "$(wc -l <<<"$edited")" -le 20 ] || return 1
  (cd "$ROOT" && ! xargs grep -q '^import org.openjdk.jmh.annotations' <<<"$edited") || return 1
  cp "$base" "$1"
  classes=$(mktemp -d)
  (cd "$ROOT" && xargs "$JAVA_HOME/bin/java" -XX:TieredStopAtLevel=1 scripts/PatchJar.java "$1" "$classes" <<<"$edited") >"$TOOLS/build.log" 2>&1 || status=1
  rm -rf "$classes"
  return $status
}

whole_build() { # DRAFT
  local base sums
  base=$TOOLS/builds/$(frame_fingerprint).whole
  sums=$(java_sums)
  rm -rf "$ROOT/target/classes" "$ROOT/target/generated-sources"
  if ! maven --quiet -Dmaven.test.skip package >"$TOOLS/build.log" 2>&1; then
    { grep -E '^(\[ERROR\]|pagedyno:) ' "$TOOLS/build.log" || true; } | sed -n 1,12p >&2
    say "the build failed: see $TOOLS/build.log"
    exit 1
  fi
  # PAGEDYNO_TOOLS may name a folder that has the user's own builds/, so only our names are cleared.
  find "$TOOLS/builds" -maxdepth 1 -type f -amin +720 \( -name "$HEX8-$HEX8????.jar*" -o -name "$HEX8.whole*" \) -delete
  rm -f "$base.sums"
  cp "$ROOT/target/pagedyno.jar" "$1"
  cp "$1" "$base"
  echo "$sums" >"$base.sums"
}

# Prints the path of a jar of the present sources. It is a copy, so a later build cannot change it under a run.
build() (
  jar=$(jar_of_sources)
  if [ ! -f "$jar" ]; then
    lock_build
    # Without these a build has fewer native rows, and says so in each run.
    provide_cc >/dev/null || true
    provide_libpgcommon >/dev/null || true
    jar=$(jar_of_sources)
  fi
  if [ ! -f "$jar" ]; then
    say "building"
    patch_jar "$jar.draft" || whole_build "$jar.draft"
    mv "$jar.draft" "$jar"
  fi
  touch -ca "$jar" 2>/dev/null || true
  echo "$jar"
)

# Reading a few segments takes less time than loading the classes for it, so they are loaded and linked once, ahead.
train_wal_cache() ( # JAR
  lock_build
  scratch=$(mktemp -d)
  "$JAVA_HOME/bin/java" "-Dpagedyno.train=$1.aot.draft" -jar "$1" wal --sizes-only --impl none \
    "$ROOT/src/test/resources/wal/pg17-crash" --out "$scratch" >"$TOOLS/train.log" 2>&1 && mv "$1.aot.draft" "$1.aot"
  rm -rf "$scratch"
)

run_tests() {
  local shellcheck
  shellcheck=$(provide_shellcheck)
  (cd "$ROOT" && find run.sh .ci/run scripts src/main/c \( -name '*.sh' -o -name run \) -exec "$shellcheck" -x {} +)
  rm -rf "$ROOT/target"
  maven --no-transfer-progress -Pchecks verify "$@"
}

JAVA_HOME=$(provide_jdk)
PAGEDYNO_HOME=$ROOT
export JAVA_HOME PAGEDYNO_HOME
# In the C locale Java cannot open a file whose name is not ASCII.
[ "$(locale charmap 2>/dev/null)" != ANSI_X3.4-1968 ] || export LC_ALL=C.UTF-8

if [ "${1:-}" = build ]; then
  build
  exit
fi
if [ -z "${PAGEDYNO_LIBLZ4:-}" ] && liblz4=$(provide_liblz4); then
  export PAGEDYNO_LIBLZ4=$liblz4
fi
if [ -z "${PAGEDYNO_LIBZSTD:-}" ] && libzstd=$(provide_libzstd); then
  export PAGEDYNO_LIBZSTD=$libzstd
fi
if [ -z "${PAGEDYNO_LIBSNAPPY:-}" ] && [[ "$* " =~ ^(test|live\ fpw)\  ]] && libsnappy=$(provide_libsnappy); then
  export PAGEDYNO_LIBSNAPPY=$libsnappy
fi
# The tests and the experiments need a server, unless the call names one or asks for help.
if [ -z "${PAGEDYNO_PG_BIN:-}" ] && [[ "$* " =~ ^(test|live\ [a-z]+)\  && ! " $* " =~ \ (--pg-bin|--help|-h\ ) ]]; then
  PAGEDYNO_PG_BIN=$(provide_postgres)
  export PAGEDYNO_PG_BIN
fi
# A user's C is built with the compiler, the headers and the archives that the native rows have.
name_c_tools() {
  PAGEDYNO_CC=${PAGEDYNO_CC:-$(find_cc || echo cc)}
  export PAGEDYNO_CC
  if archive=$(find_libpgcommon) && headers=$(find_pg_headers); then
    export PAGEDYNO_PG_LIB=${PAGEDYNO_PG_LIB:-${archive%/*}} PAGEDYNO_PG_INCLUDE=${PAGEDYNO_PG_INCLUDE:-$headers}
  fi
}
if [ "${1:-}" = test ]; then
  provide_libpgcommon >/dev/null || true
  name_c_tools
  run_tests "${@:2}"
  exit
fi
jar=$(build)
[ "${1:-}" != bundle ] || exec "$ROOT/scripts/bundle/make.sh" "$jar" "$ROOT/target/pagedyno-linux-$(uname -m).tar.gz"
if [[ "$* " = wal\ *--impl\ none\ * && -w $TOOLS && ! $jar.aot -nt $jar ]]; then
  train_wal_cache "$jar"
fi
[[ "$* " != *.c[,\ ]* ]] || name_c_tools
exec "$JAVA_HOME/bin/java" -jar "$jar" "$@"
