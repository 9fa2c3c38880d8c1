# shellcheck shell=bash
# Finds the programs that pagedyno needs, and installs missing ones from conda-forge. Sourced, with ROOT set.
# Each find_* prints a path, or fails where the tool is absent.

TOOLS=${PAGEDYNO_TOOLS:-$ROOT/.tools}

say() { echo "pagedyno: $*" >&2; }

first_file() {
  local file
  for file in "$@"; do
    if [ -f "$file" ]; then
      echo "$file"
      return
    fi
  done
  return 1
}

# Root runs PostgreSQL as nobody, who may be shut out of root's home.
hidden_from_server() { [ "$(id -u)" = 0 ] && ! setpriv --clear-groups --reuid=nobody --regid="$(id -g nobody)" test -x "$1" 2>/dev/null; }

# Where conda packages go. Their scripts break on a space in the path; such a checkout, or a hidden one, keeps a link.
packages_folder() {
  local folder=$TOOLS/conda elsewhere
  mkdir -p "$TOOLS"
  if [[ $folder == *[[:space:]]* ]] || hidden_from_server "$TOOLS"; then
    if [ ! -d "$folder" ]; then
      elsewhere=$(mktemp -d /var/tmp/pagedyno-tools.XXXXXX) && chmod 755 "$elsewhere" && ln -sfn "$elsewhere" "$folder"
    fi
  else
    mkdir -p "$folder"
  fi
  (cd "$folder" && pwd -P)
}

install_package() { # NAME CONDA_SPEC
  local installer prefix
  installer=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  prefix=$(packages_folder)/$1
  say "installing $2 from conda-forge into $TOOLS"
  rm -rf "$prefix"
  if ! "$installer" create -y -q -p "$prefix" --override-channels -c conda-forge "$2" >"$TOOLS/install.log" 2>&1 </dev/null; then
    rm -rf "$prefix"
    say "could not install $2: see $TOOLS/install.log"
    return 1
  fi
}

# Prints the path of a tool, installing it first where it is missing.
provide() { # NAME CONDA_SPEC DEBIAN_PACKAGE
  "find_$1" && return
  install_package "$1" "$2" && "find_$1" && return
  say "$1 is missing: install $3 (Debian) or $2 (conda-forge), or put micromamba on the PATH"
  return 1
}

find_jdk() {
  local home on_path=
  if command -v java >/dev/null; then
    on_path=$(readlink -f "$(command -v java)")
  fi
  for home in "${JAVA_HOME:-}" "${on_path%/bin/java}" /usr/lib/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "$TOOLS/conda/jdk/lib/jvm"; do
    if [ -x "$home/bin/javac" ] && grep -qs '^JAVA_VERSION="25[."]' "$home/release"; then
      echo "$home"
      return
    fi
  done
  return 1
}

find_maven() { command -v mvn || first_file "$TOOLS/conda/maven/bin/mvn"; }

find_shellcheck() { command -v shellcheck || first_file "$TOOLS/conda/shellcheck/bin/shellcheck"; }

find_cc() { command -v cc || command -v gcc || command -v clang || first_file "$TOOLS/conda/cc/bin/cc"; }

find_libpgcommon() {
  local folders=()
  if command -v pg_config >/dev/null; then
    folders=("$(pg_config --pkglibdir 2>/dev/null)" "$(pg_config --libdir 2>/dev/null)")
  fi
  folders+=(/usr/lib/postgresql/*/lib /usr/pgsql-*/lib "$TOOLS/conda/libpgcommon/lib")
  first_file "${folders[@]/%//libpgcommon_shlib.a}"
}

# The headers that go with that archive, for a user's C.
find_pg_headers() {
  local lib header
  lib=$(dirname "$(find_libpgcommon)")
  header=$(first_file {"$lib"/../include{,/postgresql}/server,"/usr/include/postgresql/$(basename "${lib%/lib}")/server"}/postgres_fe.h \
    "$(pg_config --includedir-server 2>/dev/null)/postgres_fe.h") && dirname "$header"
}

# Prints the folder of a server's programs. pg_config alone may come from a client package.
find_postgres() {
  local bin
  for bin in "$(pg_config --bindir 2>/dev/null)" /usr/lib/postgresql/1{8..3}/bin /usr/pgsql-1{8..3}/bin \
    "$TOOLS/conda/postgres/bin"; do
    if [ -x "$bin/initdb" ] && [ -x "$bin/pgbench" ] && [[ $("$bin/postgres" --version) == *") 1"[3-8]* ]]; then
      echo "$bin"
      return
    fi
  done
  return 1
}

find_library() {
  first_file {/usr,}/lib/"$(uname -m)-linux-gnu/$1.so.1" /usr/{lib64,lib,local/lib}/"$1.so.1" \
    {/opt/homebrew,/usr/local}/lib/"$1.1.dylib" "$TOOLS/conda/$1/lib/$1".{so.1,1.dylib}
}

find_liblz4() { find_library liblz4; }

find_libzstd() { find_library libzstd; }

find_libsnappy() { find_library libsnappy; }

provide_jdk() { provide jdk 'openjdk=25' openjdk-25-jdk; }
provide_maven() { provide maven maven maven; }
provide_shellcheck() { provide shellcheck shellcheck shellcheck; }
provide_postgres() { provide postgres 'postgresql=18' postgresql; }
provide_cc() { provide cc c-compiler gcc; }
provide_libpgcommon() { provide libpgcommon 'libpq=18' postgresql-server-dev-all; }
provide_libzstd() { provide libzstd zstd libzstd1; }
provide_libsnappy() { provide libsnappy snappy libsnappy1v5; }
provide_liblz4() { provide liblz4 lz4-c liblz4-1; }
