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

# Prints the folder for conda packages. Their scripts break on a space in the path, so such a checkout, or one that is
# hidden from the server, gets a link to a folder in /var/tmp. That link is made again once /var/tmp has been cleared.
packages_folder() {
  local folder=$TOOLS/conda elsewhere
  mkdir -p "$TOOLS" 2>/dev/null || { say "$TOOLS: cannot make this folder; set PAGEDYNO_TOOLS to another"; return 1; }
  if [ ! -e "$folder" ]; then
    if [[ -L $folder && $(readlink "$folder") != /var/tmp/pagedyno-tools.* ]]; then
      say "$folder: a link to $(readlink "$folder"), which does not exist; remove the link"
      return 1
    elif [[ -L $folder || $folder == *[[:space:]]* ]] || hidden_from_server "$TOOLS"; then
      elsewhere=$(mktemp -d /var/tmp/pagedyno-tools.XXXXXX) && chmod 755 "$elsewhere" && ln -sfn "$elsewhere" "$folder"
    else
      mkdir "$folder" 2>/dev/null
    fi
  fi
  (cd "$folder" 2>/dev/null && [ -w . ] && pwd -P) ||
    { say "$folder: not a folder that you can enter and write to; set PAGEDYNO_TOOLS to another"; return 1; }
}

# The file NAME.unfinished marks a folder that an install of ours has begun. No other folder is ever removed.
install_package() { # INSTALLER NAME CONDA_SPEC
  local folder prefix
  folder=$(packages_folder) || return
  prefix=${folder:?}/${2:?}
  if [[ ! -f $prefix.unfinished && (-e $prefix || -L $prefix) ]]; then
    say "$prefix: holds no usable $2, and is in the way; move or remove it"
    return 1
  fi
  say "installing $3 from conda-forge into $TOOLS"
  touch "$prefix.unfinished" && rm -rf "$prefix" || return
  if ! "$1" create -y -q -p "$prefix" --override-channels -c conda-forge "$3" >"$TOOLS/install.log" 2>&1 </dev/null; then
    rm -rf "$prefix" "$prefix.unfinished"
    say "could not install $3: see $TOOLS/install.log"
    return 1
  fi
  rm -f "$prefix.unfinished"
}

# Prints the path of a tool, installing it first where it is missing.
provide() { # NAME CONDA_SPEC DEBIAN_PACKAGE
  local installer
  "find_$1" && return
  if installer=$(command -v micromamba || command -v mamba || command -v conda); then
    install_package "$installer" "$1" "$2" || return
    "find_$1" && return
  fi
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

find_pg_lib() {
  local archive
  archive=$(find_libpgcommon) && dirname "$archive"
}

# The headers that go with that archive, for a user's C.
find_pg_headers() {
  local lib header
  lib=$(find_pg_lib) || return
  header=$(first_file {"$lib"/../include{,/postgresql}/server,"/usr/include/postgresql/$(basename "${lib%/lib}")/server"}/postgres_fe.h \
    "$(pg_config --includedir-server 2>/dev/null)/postgres_fe.h") && dirname "$header"
}

# Prints the folder of a server's programs. pg_config alone may come from a client package.
find_postgres() {
  local bin
  for bin in "$(pg_config --bindir 2>/dev/null)" /usr/lib/postgresql/1{9..3}/bin /usr/pgsql-1{9..3}/bin \
    "$TOOLS/conda/postgres/bin"; do
    if [ -x "$bin/initdb" ] && [ -x "$bin/pgbench" ] && [[ $("$bin/postgres" --version) == *") 1"[3-9]* ]]; then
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
