#!/usr/bin/env bash
# Makes real pages with a throwaway server. Run it as a user other than root.
#   make.sh PG_BIN builtin OUT   the built-in pages, as KIND.pages.gz
#   make.sh PG_BIN training OUT  other rows of the built-in schemas, for Train.java
#   make.sh PG_BIN other OUT     whole relations of other schemas, which are kept out of tuning
set -euo pipefail
if [ $# -ne 3 ] || [[ ! $2 =~ ^(builtin|training|other)$ ]]; then
  echo "usage: $0 PG_BIN builtin|training|other OUT" >&2
  exit 2
fi
here=$(cd "$(dirname "$0")" && pwd)
bin=$(cd "$1" && pwd)
out=$(mkdir -p "$3" && cd "$3" && pwd)
work=$(mktemp -d)
skip=0
export PGHOST=$work PGDATA=$work/data PGUSER=postgres PGDATABASE=postgres TZ=UTC LC_ALL=C
trap '[ ! -f "$PGDATA/postmaster.pid" ] || "$bin/pg_ctl" -s -m immediate stop; rm -rf "$work"' EXIT
cd "$work"

sql() { "$bin/psql" -XqAt -v ON_ERROR_STOP=1 "$@"; }
file_of() { echo "$PGDATA/$(sql -c "SELECT pg_relation_filepath('$1')")"; }
toast_of() { sql -c "SELECT reltoastrelid::regclass FROM pg_class WHERE relname = '$1'"; }

# Prints COUNT pages of RELATION, in evenly spread runs of four so that blocks=4 joins neighbours.
take() { # RELATION COUNT
  local file pages run runs=$(($2 / 4))
  file=$(file_of "$1")
  pages=$(($(wc -c <"$file") / 8192 - 1))
  [ "$pages" -ge "$2" ] || { echo "$1 has only $pages pages" >&2; exit 1; }
  [ "$skip" = 0 ] || [ "$pages" -ge $((2 * $2)) ] || return 0
  for ((run = 0; run < runs; run++)); do
    dd if="$file" bs=8192 skip=$((1 + skip + run * pages / runs)) count=4 2>/dev/null
  done
}

keep() { # KIND RELATION COUNT...
  local kind=$1
  shift
  while [ $# -gt 0 ]; do
    take "$1" "$2"
    shift 2
  done | gzip -9n >"$out/$kind.pages.gz"
}

make_builtin() {
  "$bin/pgbench" -iq -I dt 2>/dev/null
  sql -f "$here/pgbench.sql"
  "$bin/pgbench" -iq -I p 2>/dev/null
  "$bin/pgbench" -n -M prepared -t 20000 --random-seed=2014 >/dev/null
  sql -f "$here/builtin.sql" -c CHECKPOINT
  keep pgbench pgbench_accounts 144 pgbench_accounts_pkey 32 pgbench_history 16
  keep heap customers 64 events 64 readings 48 invoice_lines 48 tickets 32
  keep btree events_pkey 32 events_session 40 customers_email 40 invoice_lines_pkey 40 events_kind 16 readings_time 24
  keep toast "$(toast_of manuals)" 48 "$(toast_of payloads)" 32
  keep catalog pg_proc 32 pg_attribute 32 pg_class 12 pg_type 12 pg_depend 12 pg_description 16 pg_statistic 12
  sql -f "$here/hard.sql" -c CHECKPOINT
  keep wide listings 56
  keep jsonb documents 56
  keep worn worn 56
}

# The pages just after each run of the built-in ones, so that the dictionary knows the schemas and no measured page.
make_training() {
  skip=4
  make_builtin
  gunzip "$out"/*.gz
}

make_other() {
  local relation
  sql -f "$here/other.sql" -c CHECKPOINT
  for relation in $(sql -c "SELECT relname FROM pg_class WHERE relnamespace = 'other'::regnamespace"); do
    cp "$(file_of "other.$relation")" "$out/$relation"
  done
}

"$bin/initdb" -U postgres -A trust -E UTF8 --locale=C --data-checksums --no-sync >/dev/null
"$bin/pg_ctl" -s -w -l "$work/log" start \
  -o "-c listen_addresses= -k '$work' -c autovacuum=off -c fsync=off -c jit=off -c default_toast_compression=pglz"
sql -f "$here/random.sql"
"make_$2"
