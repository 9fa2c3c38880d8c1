-- One line of JSON about the cluster and this database. It reads the system catalogues alone.
BEGIN READ ONLY;
SET LOCAL search_path = pg_catalog;
SET LOCAL lock_timeout = '3s';
SELECT CASE WHEN current_setting('server_version_num')::int < 150000 THEN 'current_setting(''is_superuser'')::bool'
  ELSE 'has_parameter_privilege(name, ''ALTER SYSTEM'')' END AS may_alter \gset
-- Such a database may hold names that are no UTF-8. The server would refuse to send any, unless they go as they are.
SELECT set_config('client_encoding', 'SQL_ASCII', false) WHERE getdatabaseencoding() = 'SQL_ASCII';
WITH here AS (SELECT oid, datname, dattablespace FROM pg_database WHERE datname = current_database()),
-- pg_get_indexdef would wait for these.
locked AS MATERIALIZED (SELECT relation FROM pg_locks, here WHERE mode = 'AccessExclusiveLock' AND database = here.oid AND relation IS NOT NULL),
advised AS (SELECT name FROM pg_settings WHERE name IN ('checkpoint_timeout', 'max_wal_size', 'checkpoint_completion_target',
  'wal_compression', 'wal_log_hints', 'data_checksums', 'full_page_writes', 'archive_timeout', 'allow_alter_system')),
relations AS (
  SELECT here.oid || '/' || c.oid AS id,
    coalesce(nullif(c.reltablespace, 0), here.dattablespace) || '/' || CASE WHEN c.relisshared THEN 0 ELSE here.oid END
      || '/' || pg_relation_filenode(c.oid) AS file,
    here.datname AS database, n.nspname AS schema, c.relname AS name,
    here.oid || '/' || coalesce(i.indrelid, owner.oid) AS parent,
    CASE WHEN c.relispartition THEN here.oid || '/' || pg_partition_root(c.oid)::oid END AS root,
    CASE WHEN c.relhasindex THEN (
      SELECT json_agg(json_build_array(attlen, CASE attalign WHEN 'c' THEN 1 WHEN 's' THEN 2 WHEN 'i' THEN 4 ELSE 8 END) ORDER BY attnum)
      FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0) END AS columns,
    -- The dependencies add the columns of expressions and predicates. From version 16 on, BRIN is no bar to HOT.
    CASE WHEN i.indrelid IS NOT NULL THEN ARRAY(
      SELECT attribute FROM (
        SELECT unnest(i.indkey::int2[])::int UNION
        SELECT refobjsubid FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND refobjid = i.indrelid UNION
        SELECT 0) a(attribute)
      -- Only the expression's tree shows a use of the whole row.
      WHERE (attribute > 0 OR attribute = 0 AND concat(i.indexprs, i.indpred) ~ ':varattno 0 ')
        AND (am.amname <> 'brin' OR current_setting('server_version_num')::int < 160000)) END AS indexed,
    coalesce(i.indisunique OR i.indisexclusion, false) AS "constraint",
    CASE WHEN c.relkind = 'r' THEN coalesce(
      (SELECT round(option_value::numeric) FROM pg_options_to_table(c.reloptions) WHERE option_name = 'fillfactor'), 100) END AS fillfactor,
    CASE WHEN i.indrelid IS NOT NULL AND n.nspname !~ '^pg_' AND NOT EXISTS (SELECT FROM locked WHERE relation IN (c.oid, i.indrelid))
      THEN pg_get_indexdef(c.oid) END AS definition,
    CASE WHEN c.relkind = 'i' AND NOT pg_is_in_recovery() THEN pg_stat_get_numscans(c.oid) END AS scans,
    CASE WHEN i.indrelid IS NOT NULL AND n.nspname !~ '^pg_' THEN json_build_object(
      'clustered', i.indisclustered,
      -- A delete of a referenced row looks for its children by any index that has a column of the key.
      'foreignKeys', ARRAY(SELECT conname FROM pg_constraint WHERE contype = 'f' AND conrelid = i.indrelid AND conkey && i.indkey::int2[] ORDER BY 1),
      'tablespace', (SELECT spcname FROM pg_tablespace WHERE oid = c.reltablespace),
      'comment', obj_description(c.oid, 'pg_class'),
      'statistics', (SELECT coalesce(json_object_agg(attnum, attstattarget), '{}') FROM pg_attribute WHERE attrelid = c.oid AND attstattarget >= 0),
      'attachedTo', (SELECT here.oid || '/' || inhparent FROM pg_inherits WHERE inhrelid = c.oid)) END AS index,
    c.relkind = 'm' AS materialized
  FROM here, pg_class c
  JOIN pg_namespace n ON n.oid = c.relnamespace
  LEFT JOIN pg_am am ON am.oid = c.relam
  LEFT JOIN pg_index i ON i.indexrelid = c.oid
  LEFT JOIN pg_class owner ON owner.reltoastrelid = c.oid
  WHERE c.relkind IN ('r', 'i', 'S', 't', 'm', 'p', 'I') AND c.relpersistence <> 't')
SELECT jsonb_build_object(
  'format', 1,
  'systemId', (SELECT system_identifier::text FROM pg_control_system()),
  'settings', (SELECT jsonb_object_agg(name, current_setting(name)) FROM advised) || jsonb_strip_nulls(jsonb_build_object(
    'in_recovery', pg_is_in_recovery()::text,
    'forbidden', (SELECT string_agg(name, ',') FROM advised WHERE NOT (:may_alter AND has_function_privilege('pg_reload_conf()', 'EXECUTE'))),
    'overrides_wal_compression', (SELECT string_agg(coalesce(nullif(concat_ws(' in ',
        'the role ' || (SELECT rolname FROM pg_roles WHERE oid = setrole),
        'the database ' || (SELECT datname FROM pg_database WHERE oid = setdatabase)), ''), 'all roles'), ' and ')
      FROM pg_db_role_setting, unnest(setconfig) entry WHERE entry LIKE 'wal\_compression=%'),
    'compressions', (SELECT array_to_string(enumvals, ',') FROM pg_settings WHERE name = 'wal_compression'),
    'on_command_line', (SELECT string_agg(name, ',') FROM pg_settings WHERE source = 'command line'))),
  'retention', jsonb_build_object(
    'slots', (SELECT coalesce(jsonb_agg(jsonb_build_object('name', slot_name, 'active', active, 'bytes', coalesce(
        CASE WHEN pg_is_in_recovery() THEN pg_last_wal_replay_lsn() ELSE pg_current_wal_insert_lsn() END - restart_lsn, 0)) ORDER BY restart_lsn), '[]')
      FROM pg_replication_slots),
    'failedFile', (SELECT last_failed_wal FROM pg_stat_archiver
      WHERE current_setting('archive_mode') <> 'off' AND last_failed_time > coalesce(last_archived_time, '-infinity')),
    -- The command may hold a secret, so only whether it is empty leaves the server.
    'archiverIsUnset', current_setting('archive_mode') <> 'off' AND NOT pg_is_in_recovery()
      AND (SELECT string_agg(setting, '') = '' FROM pg_settings WHERE name IN ('archive_command', 'archive_library')) IS TRUE,
    'keepBytes', pg_size_bytes(current_setting('wal_keep_size')),
    'maxBytes', pg_size_bytes(current_setting('max_wal_size')),
    'segmentBytes', pg_size_bytes(current_setting('wal_segment_size'))),
  'databases', (SELECT jsonb_object_agg(oid, datname) FROM pg_database),
  'relations', (SELECT jsonb_agg(relations ORDER BY id) FROM relations));
