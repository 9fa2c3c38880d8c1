-- Pages on which a codec that lines up fixed fields has the least to gain.
CREATE TABLE listings (id int PRIMARY KEY, title text, seller text, rooms smallint, area numeric(6,1), price numeric(12,2),
  floor smallint, built date, agent text, phone text, parking bool, features text[], summary text, remark text, seen timestamptz);
INSERT INTO listings SELECT i, left(prose(300000 + i, 1), 20 + rnd(i, 400, 40)), initcap(nickname(i, 401)),
  CASE WHEN rnd(i, 402, 4) > 0 THEN 1 + rnd(i, 403, 6) END, CASE WHEN rnd(i, 404, 3) > 0 THEN rnd(i, 405, 3000) / 10.0 END,
  CASE WHEN rnd(i, 406, 8) > 0 THEN rnd(i, 407, 9000) * 100 END, CASE WHEN rnd(i, 408, 2) = 0 THEN rnd(i, 409, 12) END,
  CASE WHEN rnd(i, 410, 2) = 0 THEN date '1900-01-01' + rnd(i, 411, 45000) END,
  CASE WHEN rnd(i, 412, 3) = 0 THEN initcap(nickname(rnd(i, 413, 40), 414)) END,
  CASE WHEN rnd(i, 415, 3) = 0 THEN '+' || rnd(i, 416, 2000000000) END, CASE WHEN rnd(i, 417, 2) = 0 THEN rnd(i, 418, 2) = 0 END,
  CASE WHEN rnd(i, 419, 2) = 0 THEN ARRAY[pick(i, 420, 'garden', 'balcony', 'cellar'), pick(i, 421, 'lift', 'stove', 'pool')] END,
  CASE WHEN rnd(i, 422, 5) > 0 THEN prose(400000 + i, 1 + rnd(i, 423, 8)) END,
  CASE WHEN rnd(i, 424, 4) = 0 THEN prose(500000 + i, 1) END, timestamptz '2025-01-01' + rnd(i, 425, 30000000) * interval '1 s'
FROM generate_series(1, 4000) i;

CREATE TABLE documents AS SELECT id, jsonb_strip_nulls(to_jsonb(l) - 'id' - 'summary') AS body FROM listings l ORDER BY id;

-- Rows of changing length, updated one at a time until pruning has shuffled every page.
CREATE TABLE worn (LIKE listings INCLUDING INDEXES) WITH (fillfactor = 90);
INSERT INTO worn SELECT * FROM listings WHERE id <= 3000 ORDER BY id;
UPDATE worn SET summary = NULL WHERE id % 4 > 0;
VACUUM FULL worn;
SELECT format('UPDATE worn SET %s WHERE id = %s', pick(i, 430, 'price = price + 50', 'seen = seen + interval ''77 min''',
  format('agent = %L', nickname(i, 431)), 'remark = NULL', format('remark = %L', prose(600000 + i, 1))), 1 + rnd(i, 432, 3000))
FROM generate_series(1, 6000) i ORDER BY i \gexec
