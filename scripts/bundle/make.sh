#!/usr/bin/env bash
# Packs a jar, a Java runtime, the native libraries and a launcher. Usage: make.sh JAR OUT.tar.gz
set -euo pipefail
jar=$1 out=$2
modules=java.base,java.logging,java.management,java.xml,jdk.incubator.vector,jdk.jfr,jdk.management,jdk.security.auth,jdk.unsupported,jdk.zipfs

mkdir -p "$(dirname "$out")"
work=$(mktemp -d "$out.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/pagedyno/lib"
"$JAVA_HOME/bin/jlink" --add-modules "$modules" --strip-java-debug-attributes --no-header-files --no-man-pages \
  --generate-cds-archive --output "$work/pagedyno/runtime" >"$work/log" 2>&1 || { cat "$work/log" >&2 && exit 1; }
rm -f "$work"/pagedyno/runtime/lib/server/*_{nocoops,coh}.jsa
install -m 644 "$jar" "$work/pagedyno/lib/pagedyno.jar"
install -m 755 "$(dirname "$0")/pagedyno.sh" "$work/pagedyno/pagedyno"
[ ! -f "${PAGEDYNO_LIBLZ4:-}" ] || install -m 644 "$PAGEDYNO_LIBLZ4" "$work/pagedyno/lib/liblz4.so"
[ ! -f "${PAGEDYNO_LIBZSTD:-}" ] || install -m 644 "$PAGEDYNO_LIBZSTD" "$work/pagedyno/lib/libzstd.so"
tar -C "$work" --owner=0 --group=0 -czf "$work/bundle" pagedyno
mv "$work/bundle" "$out"
echo "$out"
