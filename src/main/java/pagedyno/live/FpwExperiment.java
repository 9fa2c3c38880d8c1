package pagedyno.live;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import pagedyno.advice.WalAnalysis;
import pagedyno.corpus.WalInput;
import pagedyno.harness.Choice;
import pagedyno.harness.Parameter;
import pagedyno.result.Case;
import pagedyno.result.WalSummary;
import pagedyno.wal.Compression;

/** The 2014 table of compressed full-page writes, with the CPU column that it lacked. */
final class FpwExperiment extends Experiment {
    private static final List<String> CODECS = List.of("pglz", "lz4", "zstd");

    /** What {@code wal} makes of the first uncompressed run, by its parameters. */
    private final Map<Map<String, String>, WalSummary> predictions = new HashMap<>();

    FpwExperiment() {
        super("fpw", "Full-page writes off, on and compressed, under pgbench at a fixed rate.");
    }

    @Override
    public List<Parameter> parameters(boolean quick) {
        return List.of(
                Pgbench.scale(quick ? "2" : "10"),
                Pgbench.transactions(quick ? "600" : "2400"),
                Pgbench.clients("8"),
                Parameter.number("rate", "transactions a second", 1, 1_000_000, Choice.of(Choice.Level.QUICK, "400")));
    }

    @Override
    List<String> variants(String workload, Map<String, String> params) {
        return Stream.concat(Stream.of("off", "on"), CODECS.stream()).toList();
    }

    @Override
    String group(Case variant) {
        return variant.params().toString();
    }

    /** At a fixed rate every variant takes equally long. */
    @Override
    LiveMetric yardstick() {
        return LiveMetric.SERVER_CPU_SECONDS;
    }

    /** The WAL is kept for the prediction. */
    @Override
    Map<String, String> defaults() {
        return Map.of("checkpoint_timeout", "5min", "max_wal_size", "64GB", "wal_keep_size", "1TB");
    }

    @Override
    Map<String, String> settings(Case variant, Build build) {
        String codec = variant.impl().equals("pglz") ? Compression.PGLZ.valueIn(build.major()) : variant.impl();
        return Map.of(
                "full_page_writes", variant.impl().equals("off") ? "off" : "on",
                "wal_compression", CODECS.contains(variant.impl()) ? codec : "off");
    }

    @Override
    long diskBytes(Case variant) {
        return Pgbench.diskBytes(variant);
    }

    @Override
    String baseKey(Case variant) {
        return variant.param("scale");
    }

    @Override
    void load(Server server, Case variant) {
        Pgbench.initialize(server, "--init-steps=dt");
        server.script("""
                ALTER TABLE pgbench_accounts ALTER filler TYPE text;
                ALTER TABLE pgbench_branches ALTER filler TYPE text;
                ALTER TABLE pgbench_tellers ALTER filler TYPE text;
                ALTER TABLE pgbench_history ALTER filler TYPE text, ALTER filler SET DEFAULT gen_random_uuid();
                INSERT INTO pgbench_branches SELECT i, 0, md5('b' || i)::uuid FROM generate_series(1, SCALE) i;
                INSERT INTO pgbench_tellers SELECT i, (i + 9) / 10, 0, md5('t' || i)::uuid FROM generate_series(1, SCALE * 10) i;
                INSERT INTO pgbench_accounts
                  SELECT i, (i + 99999) / 100000, 0, md5('a' || i)::uuid FROM generate_series(1, SCALE * 100000) i;
                """.replace("SCALE", variant.param("scale")));
        Pgbench.initialize(server, "--init-steps=vp");
    }

    @Override
    Trial run(Cluster base, Case variant, Map<String, String> settings) {
        try (Server server = base.copy("trial").start(settings)) {
            Trial trial = Pgbench.run(
                    server,
                    variant.number("clients"),
                    variant.number("transactions"),
                    List.of("--rate=" + variant.param("rate")));
            if (variant.impl().equals("on") && !predictions.containsKey(variant.params())) {
                long end = server.lsn();
                server.stop();
                WalAnalysis analysis =
                        new WalAnalysis(WalInput.open(List.of(server.cluster().folder()), _ -> {}), CODECS, 1);
                analysis.read(end - (long) trial.figure(LiveMetric.WAL_BYTES), end, _ -> {});
                predictions.put(variant.params(), analysis.summary());
            }
            return trial;
        }
    }

    @Override
    Map<LiveMetric, Number> predict(Case variant) {
        return Optional.ofNullable(predictions.get(variant.params()))
                .filter(_ -> CODECS.contains(variant.impl()))
                .map(wal -> wal.settings().get(variant.impl()))
                .map(WalSummary.Setting::walBytes)
                .map(bytes -> Map.<LiveMetric, Number>of(LiveMetric.PREDICTED_WAL_BYTES, bytes))
                .orElse(Map.of());
    }
}
