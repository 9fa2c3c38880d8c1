package pagedyno.bench.delta;

import static pagedyno.harness.suite.Choice.Level.COUNTED;
import static pagedyno.harness.suite.Choice.Level.OFF;
import static pagedyno.harness.suite.Choice.Level.QUICK;
import static pagedyno.harness.suite.Choice.Level.TIMED;

import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.LzDelta;
import pagedyno.delta.MaskDelta;
import pagedyno.delta.PrefixDelta;
import pagedyno.delta.RabinDelta;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Parameter;
import pagedyno.input.corpus.Updates;
import pagedyno.kernel.bytes.Processor;
import pagedyno.peer.delta.Lz4Delta;
import pagedyno.peer.delta.ZstdDelta;

/** The encoders for UPDATE records. */
public final class DeltaCatalogue {
    public static final String NONE = "delta-none";
    public static final String LZ = "delta-lz";
    public static final String PREFIX = "delta-prefix";
    public static final String RABIN = "delta-rabin";
    public static final String MASK = "delta-mask";

    /** The two encoders of 2013 asked for a quarter, as pglz does. */
    private enum Rule implements Implementation.Trait {
        SAVES_A_QUARTER
    }

    /** As {@code minSaving}: each encoder's own rule. */
    static final String OWN = "own";

    private static final String ZSTD = "delta-zstd-native";
    private static final Set<String> IN_A_QUICK_RUN = Set.of("hundred-tiny-first10", "hundred-tiny-half");

    public static final Catalogue<DeltaCodec> CATALOGUE = new Catalogue<>(
            "delta",
            "Delta encoders for UPDATE records: WAL bytes against CPU.",
            List.of(
                    Implementation.<DeltaCodec>java(NONE, "copies the whole tuple, as before 9.4", WholeTuple::new)
                            .with(Implementation.Origin.IN_THE_SUITE)
                            .with(Implementation.Origin.BASELINE),
                    java(PREFIX, "PostgreSQL's common prefix and suffix", () -> new PrefixDelta()),
                    java(LZ, "2013's LZ with a Snappy hash, reconstructed", () -> new LzDelta())
                            .against(PREFIX, ZSTD)
                            .with(Rule.SAVES_A_QUARTER),
                    java(RABIN, "2013's chunkwise encoder, reconstructed", () -> new RabinDelta())
                            .against(PREFIX, ZSTD)
                            .with(Rule.SAVES_A_QUARTER),
                    java(MASK, "masks of changed bytes, runs and a shifted tail", () -> new MaskDelta())
                            .with(new Implementation.Paths(_ -> Processor.bitMoves()))
                            .against(PREFIX, LZ),
                    inC(ZSTD, "zstd level 1, the old tuple as dictionary", ZstdDelta::new)
                            .against(PREFIX),
                    inC("delta-lz4-native", "LZ4, the old tuple as dictionary", Lz4Delta::new)
                            .against(PREFIX, ZSTD)),
            Lists.concat(Choice.of(QUICK, "encode"), Choice.of(COUNTED, "decode")),
            Lists.concat(
                    Updates.OF_2013.stream()
                            .map(name -> new Choice(name, IN_A_QUICK_RUN.contains(name) ? QUICK : TIMED))
                            .toList(),
                    Choice.of(COUNTED, Updates.OTHERS),
                    Choice.of(OFF, Updates.SWEEP)),
            parameters());

    private static List<Parameter> parameters() {
        List<Choice> savings = Choice.firstOf(OWN, "0", "25", "50");
        List<Choice> lengths = Choice.of(QUICK, "32", "64", "128", "256", "512", "1024");
        return List.of(
                Parameter.number(
                        "minRow", "shorter tuples are logged whole", 0, 8192, Choice.firstOf("0", "128", "200")),
                Parameter.number("minSaving", "percent that a delta must save", 0, 99, savings)
                        .orWords(OWN),
                Parameter.number("rowLength", "tuple length in the sweep", 32, 8160, lengths)
                        .onlyFor((_, workload) -> workload.equals(Updates.SWEEP)));
    }

    private DeltaCatalogue() {}

    /** Returns an encoder of the catalogue, or the user's class. */
    public static Implementation<DeltaCodec> get(String name) {
        return CATALOGUE.getOrUsers(name, DeltaCatalogue.class, users -> users.entry(PREFIX, DeltaCodec.class));
    }

    public static int ownMinSaving(String impl) {
        return get(impl).has(Rule.SAVES_A_QUARTER) ? 25 : 0;
    }

    private static Implementation<DeltaCodec> java(String name, String description, Supplier<DeltaCodec> factory) {
        return Implementation.java(name, description, factory);
    }

    private static Implementation<DeltaCodec> inC(String name, String description, Supplier<DeltaCodec> factory) {
        return Implementation.of(name, QUICK, Binding.FFM, description, factory);
    }
}
