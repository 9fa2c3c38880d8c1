#!/usr/bin/env bash
# Makes small sets of real WAL for the tests, each with the totals that pg_waldump gives. Run it as a user other than root.
# It stops where OUT already has a set of the same name.
#   make.sh PG_BIN OUT    writes OUT/pgNN-crash, OUT/pgNN-64mb and, where the build has lz4, OUT/pgNN-streamed
set -euo pipefail
bin=$(cd "${1:?usage: make.sh PG_BIN OUT}" && pwd)
out=$(mkdir -p "${2:?usage: make.sh PG_BIN OUT}" && cd "$2" && pwd)
major=$("$bin/postgres" --version | grep -oE '[0-9]+' | head -1)
work=$(mktemp -d)
export PGHOST=$work PGDATA=$work/data PGUSER=postgres PGDATABASE=postgres LC_ALL=C
trap '[ ! -f "$PGDATA/postmaster.pid" ] || stop immediate; rm -rf "$work"' EXIT
cd "$work"

sql() { "$bin/psql" -XqAt -v ON_ERROR_STOP=1 "$@"; }
stop() { "$bin/pg_ctl" -s -w -m "$1" stop; }
segment() { sql -c "SELECT pg_walfile_name(pg_current_wal_insert_lsn())"; }
has() { [ "$major" -ge 15 ] && [[ $("$bin/pg_config" --configure) == *"--with-$1"* ]]; }
start() {
  "$bin/pg_ctl" -s -w -l log start \
    -o "-c listen_addresses= -k '$work' -c autovacuum=off -c fsync=off -c wal_keep_size=1GB -c wal_compression=$compression"
}

begin() { # SEGMENT_MB COMPRESSION
  compression=$2
  rm -rf "$PGDATA"
  "$bin/initdb" -U postgres -A trust --no-sync --wal-segsize="$1" >/dev/null
  echo "min_wal_size = 256MB" >>"$PGDATA/postgresql.conf"
  start
  sql -c "CREATE TABLE t (id int PRIMARY KEY, n int, note text) WITH (fillfactor = 80)" \
    -c "INSERT INTO t SELECT i, 0, repeat(chr(97 + i % 26), i % 90) FROM generate_series(1, 600) i" \
    -c "SELECT pg_switch_wal()" -c CHECKPOINT >/dev/null
  first=$(segment)
}

workload() {
  sql -c "UPDATE t SET n = n + 1 WHERE id % 9 = 0" -c "UPDATE t SET id = id + 1000 WHERE id % 40 = 0" \
    -c "DELETE FROM t WHERE id % 97 = 0" -c "VACUUM t"
}

finish() { # NAME
  local last file
  set=$out/pg$major-$1
  last=$(segment)
  sql -c "SELECT pg_switch_wal()" >/dev/null
  [ -z "${receiver:-}" ] || { sleep 2 && kill -INT "$receiver" && wait "$receiver"; }
  stop fast
  mkdir "$set"
  for file in "$PGDATA"/pg_wal/0*; do
    file=${file##*/}
    if [[ $file < $first || $file > $last ]]; then
      continue
    elif [ -n "${receiver:-}" ]; then
      cp "streamed/$file.lz4" "$set"
    else
      xz -c "$PGDATA/pg_wal/$file" >"$set/$file.xz"
    fi
  done
  "$bin/pg_waldump" --stats -p "$PGDATA/pg_wal" "$first" "$last" |
    awk '/^Total/ { gsub(/\[[^]]*\]/, ""); print "records=" $2 "\nimageBytes=" $4 "\nrecordBytes=" $5 }' >"$set/totals.properties"
}

# A record runs on into a segment that the crash then loses.
begin 1 on
workload
sql -c "SELECT pg_logical_emit_message(true, 'long', repeat('x', 1100000))" >/dev/null
lost=$(segment)
stop immediate
rm "$PGDATA/pg_wal/$lost"
start
workload
finish crash
[[ $("$bin/pg_waldump" -p "$PGDATA/pg_wal" "$first" "$lost") == *OVERWRITE_CONTRECORD* ]]

begin 64 "$(has zstd && echo zstd || echo off)"
workload
finish 64mb

if has lz4; then
  begin 1 lz4
  mkdir streamed
  "$bin/pg_receivewal" -D streamed --compress=lz4 &
  receiver=$!
  sleep 1
  workload
  finish streamed
fi
