-- A pgbench script for scale 20, in which page images weigh: a transaction changes one row on each of 50 pages.
\set first random(1, 1996000)
UPDATE pgbench_accounts SET abalance = abalance + 1 WHERE aid = ANY (ARRAY(SELECT :first + 61 * n FROM generate_series(0, 49) n));
