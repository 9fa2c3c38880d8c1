-- Schemas and index types that the built-in pages lack. Never tune on these.
CREATE SCHEMA other;
SET search_path = other, public;

CREATE TABLE ledger (id bigint PRIMARY KEY, debit int, credit int, cents bigint, currency char(3), booked date, reference text);
CREATE INDEX ledger_reference ON ledger (reference);
CREATE INDEX ledger_debit ON ledger USING hash (debit);
INSERT INTO ledger SELECT i, rnd(i, 100, 5000), rnd(i, 101, 200), rnd(i, 102, 1000) * rnd(i, 103, 1000),
  pick(i, 104, 'EUR', 'USD', 'GBP'), date '2023-01-01' + i / 50, 'TX-' || upper(left(md5(i::text), 10))
FROM generate_series(1, 15000) i;
UPDATE ledger SET cents = -cents WHERE rnd(id, 105, 12) = 0;

CREATE TABLE follows (follower int, followed int, since timestamp(0), PRIMARY KEY (follower, followed));
INSERT INTO follows SELECT rnd(i, 110, 3000), rnd(i, 111, 900000), timestamp '2022-01-01' + i * interval '53 s'
FROM generate_series(1, 25000) i ON CONFLICT DO NOTHING;

CREATE TABLE places (id uuid PRIMARY KEY, name text, spot point, open tsrange, ratings smallint[]);
CREATE INDEX places_spot ON places USING gist (spot);
CREATE INDEX places_name ON places USING spgist (name);
INSERT INTO places SELECT uid(i, 120), initcap(nickname(i, 121)) || pick(i, 122, ' Street', ' Park', ' Station', ' Hall'),
  point(rnd(i, 123, 900000) / 1e4, rnd(i, 124, 600000) / 1e4), tsrange(t, t + rnd(i, 125, 900) * interval '1 day'),
  ARRAY[rnd(i, 126, 6), rnd(i, 127, 6), rnd(i, 128, 6)]
FROM generate_series(1, 9000) i, LATERAL (SELECT timestamp '2019-01-01' + rnd(i, 129, 2000) * interval '1 day') s(t);

CREATE TABLE logs (at timestamptz, level text, host text, message text);
CREATE INDEX logs_words ON logs USING gin (to_tsvector('english', message)) WITH (fastupdate = off);
INSERT INTO logs SELECT timestamptz '2025-06-01' + i * interval '1.37 s', pick(i, 130, 'INFO', 'DEBUG', 'WARN', 'ERROR'),
  'node-' || rnd(i, 131, 24), format('[req %s] %s (%s ms)', to_hex(rnd(i, 132, 2000000000)), prose(i, 1), rnd(i, 133, 400))
FROM generate_series(1, 9000) i;

SELECT format('CREATE TABLE survey AS SELECT i AS id, %s FROM generate_series(1, 5000) i', string_agg(
  format('CASE WHEN rnd(i, %s, 10) < 6 THEN rnd(i, %s, %s)::%s END AS answer%s',
    200 + c, 300 + c, 2 + c * c, (ARRAY['smallint', 'int', 'float8', 'text'])[1 + c % 4], c), ', '))
FROM generate_series(1, 48) c \gexec
CREATE TABLE articles AS SELECT i AS id, prose(700000 + i, 1) AS title, prose(800000 + i, 2 + rnd(i, 140, 25)) AS body,
  ARRAY(SELECT rnd(i * 64 + k, 141, 50000)::bigint FROM generate_series(1, rnd(i, 142, 12)) k ORDER BY 1) AS links
FROM generate_series(1, 1500) i;

CREATE TABLE quotes AS SELECT i AS id, upper(nickname(i % 50, 150)) AS symbol, (100 + rnd(i, 151, 900000) / 1e4)::numeric(12,4) AS bid,
  (rnd(i, 152, 100000) / 100.0)::numeric AS volume, jsonb_build_object('venue', pick(i, 153, 'north', 'south'), 'legs',
  jsonb_build_array(rnd(i, 154, 99), rnd(i, 155, 9999) / 10.0), 'trader', nickname(rnd(i, 156, 300), 157)) AS detail
FROM generate_series(1, 6000) i;

-- As in TPC-C: long rows of random letters, updated in place.
CREATE TABLE stock (item int PRIMARY KEY, quantity smallint, sold int, districts char(240), data varchar(50)) WITH (fillfactor = 90);
INSERT INTO stock SELECT i, 10 + rnd(i, 160, 90), 0, (SELECT string_agg(chr(97 + rnd(i * 256 + k, 161, 26)), '') FROM generate_series(1, 240) k),
  left(md5(i::text) || md5((-i)::text), 26 + rnd(i, 162, 25)) FROM generate_series(1, 2500) i;
SELECT format('UPDATE stock SET quantity = quantity + 1, sold = sold + %s WHERE item = %s', rnd(i, 163, 10), rnd(i, 164, 2500))
FROM generate_series(1, 4000) i \gexec
VACUUM follows, survey;
