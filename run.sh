#!/usr/bin/env bash
# Builds pagedyno when its sources have changed, and runs a command. Try: ./run.sh --help
set -euo pipefail
ROOT=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"

# Changes with every source file, and with the tools that decide which native rows a build has.
fingerprint() (
  cd "$ROOT"
  sum=$(command -v sha1sum || command -v shasum)
  {
    find pom.xml src/main -type f -print0 | LC_ALL=C sort -z | xargs -0 "$sum"
    find_cc || true
    find_libpgcommon || true
  } | "$sum" | cut -c1-16
)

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

# Prints the path of a jar of the present sources. It is a copy, so a later build cannot change it under a run.
build() (
  jar=$TOOLS/builds/$(fingerprint).jar
  if [ ! -f "$jar" ]; then
    lock_build
    # Without these a build has fewer native rows, and says so in each run.
    provide_cc >/dev/null || true
    provide_libpgcommon >/dev/null || true
    jar=$TOOLS/builds/$(fingerprint).jar
  fi
  if [ ! -f "$jar" ]; then
    say "building"
    rm -rf "$ROOT/target/classes" "$ROOT/target/generated-sources"
    if ! maven --quiet -Dmaven.test.skip package >"$TOOLS/build.log" 2>&1; then
      { grep -E '^(\[ERROR\]|pagedyno:) ' "$TOOLS/build.log" || true; } | sed -n 1,12p >&2
      say "the build failed: see $TOOLS/build.log"
      exit 1
    fi
    find "$TOOLS/builds" -name '*.jar' -mmin +720 -delete
    cp "$ROOT/target/pagedyno.jar" "$jar.draft"
    mv "$jar.draft" "$jar"
  fi
  touch -c "$jar" 2>/dev/null || true
  echo "$jar"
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
# The tests and the experiments need a server, unless the call names one or asks for help.
if [ -z "${PAGEDYNO_PG_BIN:-}" ] && [[ "$* " =~ ^(test|live\ [a-z]+)\  && ! " $* " =~ \ (--pg-bin|--help|-h\ ) ]]; then
  PAGEDYNO_PG_BIN=$(provide_postgres)
  export PAGEDYNO_PG_BIN
fi
if [ "${1:-}" = test ]; then
  run_tests "${@:2}"
  exit
fi
jar=$(build)
exec "$JAVA_HOME/bin/java" -jar "$jar" "$@"
