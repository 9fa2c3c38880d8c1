-- Seeded by hashing, because setseed() yields different numbers before and after PostgreSQL 15.
CREATE FUNCTION rnd(k bigint, seed int, n int) RETURNS int LANGUAGE sql IMMUTABLE
  AS $$ SELECT ((hashint8extended(k, seed) & 2147483647) % n)::int $$;
CREATE FUNCTION uid(k bigint, seed int) RETURNS uuid LANGUAGE sql IMMUTABLE
  AS $$ SELECT md5(seed::text || ':' || k::text)::uuid $$;
-- Skewed towards the first choices, as real columns are.
CREATE FUNCTION pick(k bigint, seed int, VARIADIC a text[]) RETURNS text LANGUAGE sql IMMUTABLE
  AS $$ SELECT a[1 + least(rnd(k, seed, cardinality(a)), rnd(k, -seed, cardinality(a)))] $$;

-- English comes from the server's own descriptions of its objects and settings.
CREATE TABLE sentences AS SELECT row_number() OVER (ORDER BY s) AS n, s FROM (
  SELECT description FROM pg_description WHERE length(description) > 20
  UNION SELECT short_desc FROM pg_settings UNION SELECT extra_desc FROM pg_settings WHERE extra_desc <> '') t(s);
ALTER TABLE sentences ADD PRIMARY KEY (n);
CREATE FUNCTION prose(k bigint, len int) RETURNS text LANGUAGE sql AS $$
  SELECT string_agg(rtrim(s, '.') || '.', ' ' ORDER BY w) FROM generate_series(1, len) w
  JOIN sentences ON n = 1 + rnd(k * 4096 + w, 1, (SELECT max(n)::int FROM sentences)) $$;
CREATE FUNCTION nickname(k bigint, seed int) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT string_agg(pick(k * 8 + s, seed, VARIADIC string_to_array(
    'an ma ri el to sa ne li ko ber da mi son ta ul vi ger ha jo ka lin pe ro sch wa yu zo ch ott ina', ' ')), '')
  FROM generate_series(1, 2 + rnd(k, seed, 3)) s $$;
