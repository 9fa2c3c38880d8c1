-- pgbench at scale 1 as in the 2014 thread on full-page writes: each filler is text that holds a uuid.
ALTER TABLE pgbench_accounts ALTER filler TYPE text;
ALTER TABLE pgbench_branches ALTER filler TYPE text;
ALTER TABLE pgbench_tellers ALTER filler TYPE text;
ALTER TABLE pgbench_history ALTER filler TYPE text, ALTER filler SET DEFAULT gen_random_uuid();
INSERT INTO pgbench_branches VALUES (1, 0, uid(1, 2));
INSERT INTO pgbench_tellers SELECT i, 1, 0, uid(i, 3) FROM generate_series(1, 10) i;
INSERT INTO pgbench_accounts SELECT i, 1, 0, uid(i, 4) FROM generate_series(1, 100000) i;
VACUUM;
