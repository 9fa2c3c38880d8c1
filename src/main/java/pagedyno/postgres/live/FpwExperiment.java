package pagedyno.postgres.live;

import static java.util.stream.Collectors.toMap;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;
import pagedyno.input.corpus.WalInput;
import pagedyno.input.wal.Compression;
import pagedyno.peer.users.UsersLibrary;
import pagedyno.postgres.advice.WalAnalysis;
import pagedyno.postgres.advice.answer.WalSummary;

/** The 2014 table of compressed full-page writes, with the CPU column that it lacked. */
final class FpwExperiment extends ScriptedExperiment {
    /** With {@code full_page_writes=off}, a crash can leave torn pages. */
    static final String UNSAFE = "off";

    static final String PLAIN = "on";
    private static final List<String> CODECS = List.of("pglz", "lz4", "zstd");
    private static final List<String> SETTINGS = Lists.concat(List.of(PLAIN, UNSAFE), CODECS);

    /** What {@code wal} makes of the first uncompressed run, by its parameters. */
    private final Map<Map<String, String>, WalSummary> predictions = new HashMap<>();

    private final Map<String, ForeignCodec> foreign = new HashMap<>();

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
        return List.of(PLAIN);
    }

    /** Any codec of the {@code codec} suite is a variant too. One behind the socket brings {@code copy}, to show the socket's own cost. */
    @Override
    List<Case> select(List<Case> variants, List<String> asked) {
        List<String> usual = Lists.concat(SETTINGS, List.of(CodecCatalogue.SNAPPY));
        Set<String> names = new LinkedHashSet<>(asked.isEmpty() ? usual : List.of());
        for (String name : asked) {
            if (name.equals("all")) {
                names.addAll(Lists.concat(usual, CodecCatalogue.CATALOGUE.ourJava()));
            } else {
                names.add(
                        SETTINGS.contains(name)
                                ? name
                                : CodecCatalogue.get(name).name());
            }
        }
        if (names.stream().anyMatch(name -> via(name).equals(Optional.of(ForeignCodec.SOCKET)))) {
            names.add(CodecCatalogue.COPY);
        }
        return names.stream()
                .flatMap(name -> variants.stream()
                        .map(key -> via(name)
                                .map(way -> key.withParam(ForeignCodec.VIA, way))
                                .orElse(key)
                                .withImpl(name)))
                .toList();
    }

    private static Optional<String> via(String name) {
        return SETTINGS.contains(name) ? Optional.empty() : Optional.of(ForeignCodec.via(CodecCatalogue.get(name)));
    }

    private static boolean isForeign(Case variant) {
        return variant.params().containsKey(ForeignCodec.VIA);
    }

    @Override
    Optional<String> lack(Case variant, Build build) {
        return isForeign(variant) ? ForeignCodec.lack(CodecCatalogue.get(variant.impl()), build) : Optional.empty();
    }

    @Override
    Map<String, String> libraries() {
        return foreign.keySet().stream()
                .filter(UsersLibrary::isNamedBy)
                .collect(toMap(name -> name, name -> UsersLibrary.named(name).provenance()));
    }

    @Override
    String group(Case variant) {
        return variant.withParam(ForeignCodec.VIA, "").params().toString();
    }

    /** At a fixed rate every variant takes equally long. */
    @Override
    LiveMetric yardstick() {
        return LiveMetric.SERVER_CPU_SECONDS;
    }

    /** The WAL is kept for the prediction. */
    @Override
    Map<String, String> defaults() {
        return Map.of(
                "checkpoint_timeout",
                "5min",
                "max_wal_size",
                "64GB",
                "wal_keep_size",
                "1TB",
                "restart_after_crash",
                "off");
    }

    @Override
    Map<String, String> settings(Case variant, Build build) {
        String codec = variant.impl().equals("pglz") ? Compression.PGLZ.valueIn(build.major()) : variant.impl();
        return Map.of(
                "full_page_writes", variant.impl().equals(UNSAFE) ? "off" : "on",
                "wal_compression", isForeign(variant) ? "lz4" : CODECS.contains(variant.impl()) ? codec : "off");
    }

    @Override
    void loadAccounts(Server server, String scale) {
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
                """.replace("SCALE", scale));
        Pgbench.initialize(server, "--init-steps=vp");
    }

    @Override
    Trial run(Cluster base, Case variant, Map<String, String> settings) {
        List<String> rate = List.of("--rate=" + variant.param("rate"));
        Function<Server, Trial> workload = server -> transact(server, variant, rate);
        if (isForeign(variant)) {
            try {
                return foreign.computeIfAbsent(
                                variant.impl(), name -> new ForeignCodec(CodecCatalogue.get(name), base.workspace()))
                        .run(base.copy("trial"), settings, workload);
            } catch (Failure e) {
                throw new Failure(variant.impl() + ": " + e.getMessage());
            }
        }
        try (Server server = base.copy("trial").start(settings)) {
            Trial trial = workload.apply(server);
            if (variant.impl().equals(PLAIN) && !predictions.containsKey(variant.params())) {
                long end = server.lsn();
                server.stop();
                WalAnalysis analysis = new WalAnalysis(
                        WalInput.open(List.of(server.cluster().folder()), _ -> {}), WalAnalysis.Options.of(CODECS, 1));
                var _ = analysis.read(end - (long) trial.figure(LiveMetric.WAL_BYTES), end + 1, _ -> {});
                predictions.put(variant.params(), analysis.summary());
            }
            return trial;
        }
    }

    @Override
    Map<LiveMetric, Number> predict(Case variant) {
        if (!CODECS.contains(variant.impl())) {
            return Map.of();
        }
        return Optional.ofNullable(predictions.get(variant.params()))
                .map(wal -> wal.settings().get(variant.impl()))
                .map(WalSummary.Setting::walBytes)
                .map(bytes -> Map.<LiveMetric, Number>of(LiveMetric.PREDICTED_WAL_BYTES, bytes))
                .orElse(Map.of());
    }
}
