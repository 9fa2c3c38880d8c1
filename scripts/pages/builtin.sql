-- The indexes exist before the rows, so their pages come from splits as in a live system.
CREATE TABLE customers (id int PRIMARY KEY, email text, name text, country char(2), phone text, born date,
  joined timestamptz, credit numeric(10,2), verified bool, tags text[]);
CREATE INDEX customers_email ON customers (email);
INSERT INTO customers SELECT i,
  nickname(i, 10) || '.' || nickname(i, 11) || '@' || pick(i, 12, 'example.com', 'example.org', 'mail.example.net'),
  initcap(nickname(i, 10) || ' ' || nickname(i, 11)), pick(i, 13, 'US', 'DE', 'IN', 'BR', 'JP', 'FR', 'NG'),
  CASE WHEN rnd(i, 14, 3) > 0 THEN '+' || (1 + rnd(i, 15, 98)) || ' ' || rnd(i, 16, 1000000000) END,
  CASE WHEN rnd(i, 17, 2) = 0 THEN date '1950-01-01' + rnd(i, 18, 20000) END,
  timestamptz '2021-01-01' + i * interval '47 min' + rnd(i, 19, 2000000000) * interval '1 us',
  rnd(i, 20, 4) * rnd(i, 21, 50000) / 100.0, rnd(i, 22, 5) > 0,
  CASE WHEN rnd(i, 23, 4) = 0 THEN ARRAY[pick(i, 24, 'newsletter', 'beta', 'partner'), pick(i, 25, 'gold', 'silver')] END
FROM generate_series(1, 20000) i;

CREATE TABLE events (id bigint PRIMARY KEY, session uuid, customer int, kind text, at timestamptz, address inet, detail jsonb);
CREATE INDEX events_session ON events (session);
CREATE INDEX events_kind ON events (kind);
INSERT INTO events SELECT i, uid(s, 30), rnd(s, 31, 20000), pick(i, 32, 'view', 'click', 'search', 'cart', 'login', 'pay'),
  timestamptz '2025-03-01' + i * interval '300 ms' + rnd(i, 33, 300000) * interval '1 us',
  inet '10.0.0.0' + rnd(s, 34, 16000000),
  CASE WHEN rnd(i, 35, 4) > 0 THEN jsonb_build_object('path', '/' || pick(i, 36, 'item', 'list', 'help') || '/' || rnd(i, 37, 9000),
    'millis', rnd(i, 38, 900), 'agent', pick(s, 39, 'Firefox/131', 'Chrome/130', 'Safari/18')) END
FROM generate_series(1, 40000) i, LATERAL (SELECT i / 2 + rnd(i, 40, 30)) t(s);

CREATE TABLE readings (at timestamptz, sensor int, celsius float8, humidity float4, volts float4, fault smallint);
CREATE INDEX readings_time ON readings (sensor, at);
INSERT INTO readings SELECT timestamptz '2025-01-01' + i / 40 * interval '10 s', i % 40,
  round((18 + 4 * sin(i / 9000.0) + rnd(i, 50, 100) / 100.0)::numeric, 2), 40 + rnd(i, 51, 200) / 10.0,
  3.3 - rnd(i, 52, 8) / 100.0, CASE WHEN rnd(i, 53, 50) = 0 THEN rnd(i, 54, 6) END FROM generate_series(1, 40000) i;

CREATE TABLE invoice_lines (invoice int, line smallint, product int, quantity int, price numeric(9,2),
  tax numeric(4,2), due date, mode char(10), remark varchar(60), PRIMARY KEY (invoice, line));
INSERT INTO invoice_lines SELECT i, l, rnd(k, 60, 30000), 1 + rnd(k, 61, 20), rnd(k, 62, 200000) / 100.0,
  pick(k, 63, '0.19', '0.07', '0')::numeric, date '2024-01-01' + i / 30 + rnd(k, 64, 60),
  pick(k, 65, 'TRUCK', 'MAIL', 'AIR', 'RAIL', 'SHIP'), CASE WHEN rnd(k, 66, 3) = 0 THEN left(prose(k, 1), 60) END
FROM generate_series(1, 9000) i, generate_series(1, 1 + rnd(i, 67, 6)) l, LATERAL (SELECT i * 8 + l) t(k);

CREATE TABLE tickets (id int PRIMARY KEY, customer int, state text, subject text, body text) WITH (fillfactor = 85);
INSERT INTO tickets SELECT i, rnd(i, 70, 20000), 'open', prose(-i, 1), prose(100000 + i, 1 + rnd(i, 71, 14))
FROM generate_series(1, 3000) i;

-- TOAST holds text that pglz has compressed already, and JSON that is stored as it is.
CREATE TABLE manuals AS SELECT i AS id, prose(200000 + i, 120 + rnd(i, 80, 400)) AS body FROM generate_series(1, 100) i;
CREATE TABLE payloads (id int, body text);
ALTER TABLE payloads ALTER body SET STORAGE EXTERNAL;
INSERT INTO payloads SELECT id / 30, json_agg(c ORDER BY id) FROM customers c WHERE id < 3000 GROUP BY 1;

-- Single-row transactions leave dead versions, HOT chains and mixed hint bits.
VACUUM ANALYZE;
SELECT CASE rnd(i, 90, 5)
  WHEN 0 THEN format('UPDATE tickets SET state = %L WHERE id = %s', pick(i, 91, 'closed', 'waiting'), rnd(i, 92, 3000))
  WHEN 1 THEN format('DELETE FROM invoice_lines WHERE invoice = %s AND line = 2', rnd(i, 93, 9000))
  WHEN 2 THEN format('UPDATE invoice_lines SET quantity = quantity + 1 WHERE invoice = %s', rnd(i, 94, 9000))
  ELSE format('UPDATE customers SET credit = credit + %s, verified = true WHERE id = %s', rnd(i, 95, 90), rnd(i, 96, 20000)) END
FROM generate_series(1, 6000) i ORDER BY i \gexec
