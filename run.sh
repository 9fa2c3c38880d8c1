#!/usr/bin/env bash
# Finds the tools, builds pagedyno if its sources have changed, and runs a command. Try: ./run.sh --help
set -euo pipefail
ROOT=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
# shellcheck source=scripts/tools.sh
. "$ROOT/scripts/tools.sh"
# shellcheck source=scripts/build.sh
. "$ROOT/scripts/build.sh"

# Exports what the command prints, unless the user has set the variable.
name_tool() { # VARIABLE COMMAND
  local path
  if [ -z "${!1:-}" ] && path=$("$2"); then export "$1=$path"; fi
}

name_native_tools() {
  name_tool PAGEDYNO_LIBLZ4 provide_liblz4
  name_tool PAGEDYNO_LIBZSTD provide_libzstd
  name_tool PAGEDYNO_CC find_cc
  name_tool PAGEDYNO_PG_LIB find_pg_lib
  name_tool PAGEDYNO_PG_INCLUDE find_pg_headers
}

JAVA_HOME=$(provide_jdk)
export JAVA_HOME PAGEDYNO_HOME=$ROOT
# In the C locale Java cannot open a file whose name is not ASCII.
[ "$(locale charmap 2>/dev/null)" != ANSI_X3.4-1968 ] || export LC_ALL=C.UTF-8

case ${1:-} in
build)
  build
  ;;
test)
  shellcheck=$(provide_shellcheck)
  (cd "$ROOT" && find run.sh .ci/run scripts src/main/c src/main/module \( -name '*.sh' -o -name run \) -exec "$shellcheck" -x {} +)
  provide_libpgcommon >/dev/null || true
  name_native_tools
  name_tool PAGEDYNO_LIBSNAPPY provide_libsnappy
  name_tool PAGEDYNO_PG_BIN provide_postgres
  rm -rf "$ROOT/target"
  maven --no-transfer-progress -Pchecks verify "${@:2}"
  ;;
bundle)
  jar=$(build)
  name_native_tools
  exec "$ROOT/scripts/bundle/make.sh" "$jar" "$ROOT/target/pagedyno-linux-$(uname -m).tar.gz"
  ;;
*)
  jar=$(build)
  name_native_tools
  [ "${1:-}" != live ] || name_tool PAGEDYNO_LIBSNAPPY provide_libsnappy
  exec "$JAVA_HOME/bin/java" -jar "$jar" "$@"
  ;;
esac
