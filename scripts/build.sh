# shellcheck shell=bash
# Builds the runnable jar with Maven, once for each state of the sources. Sourced after tools.sh.

# Changes with all that a build is made of, the tools that decide its native rows included.
fingerprint() (
  cd "$ROOT" || exit
  sum=$(command -v sha1sum || command -v shasum)
  {
    find pom.xml src/main -type f -print0 | LC_ALL=C sort -z | xargs -0 "$sum"
    find_cc || true
    if archive=$(find_libpgcommon); then "$sum" <"$archive"; fi
  } | "$sum" | cut -c1-16
)

# Waits until no other call is building. The kernel frees the lock when its holder ends, however that happens.
lock_build() {
  { mkdir -p "$TOOLS/builds" && exec 9>>"$TOOLS/builds/.lock"; } 2>/dev/null ||
    { say "$TOOLS: cannot write there; set PAGEDYNO_TOOLS to another folder"; exit 1; }
  if command -v flock >/dev/null && ! flock -n 9; then
    say "waiting for another build"
    flock 9
  fi
}

maven() {
  local mvn
  mvn=$(provide_maven) || return
  (cd "$ROOT" && "$mvn" --batch-mode -Dstyle.color=never "$@")
}

package() { # JAR
  # Maven goes by file times, so it would miss a source that was replaced by an older one.
  find "$ROOT/target/classes" "$ROOT/target/generated-sources" \( -name '*.class' -o -name '*.java' \) -delete 2>/dev/null || true
  # Maven is done before the optimizing compiler would pay.
  if ! MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" maven --quiet -Dmaven.test.skip package >"$TOOLS/build.log" 2>&1; then
    { grep -E '^(\[ERROR\]|pagedyno:) ' "$TOOLS/build.log" || true; } | sed -n 1,12p >&2
    say "the build failed: see $TOOLS/build.log"
    exit 1
  fi
  # PAGEDYNO_TOOLS may name a folder that has the user's own builds/, so only our names are cleared.
  find "$TOOLS/builds" -maxdepth 1 -type f -amin +720 -name 'pagedyno-build-*.jar*' -delete
  cp "$ROOT/target/pagedyno.jar" "$1.draft" && mv "$1.draft" "$1"
}

# Prints the path of a jar of the present sources. It is a copy, so a later build cannot change it under a run.
build() (
  jar=$TOOLS/builds/pagedyno-build-$(fingerprint).jar
  if [ ! -f "$jar" ]; then
    lock_build
    # Without these a build has fewer native rows, and says so in each run.
    provide_cc >/dev/null || true
    provide_libpgcommon >/dev/null || true
    jar=$TOOLS/builds/pagedyno-build-$(fingerprint).jar
    [ -f "$jar" ] || { say "building" && package "$jar"; } || exit
  fi
  touch -ca "$jar" 2>/dev/null || true
  echo "$jar"
)
