package pagedyno.bench;

import static pagedyno.bench.Choice.Level.COUNTED;
import static pagedyno.bench.Choice.Level.OFF;
import static pagedyno.bench.Choice.Level.QUICK;
import static pagedyno.bench.Choice.Level.TIMED;

import java.util.List;
import java.util.stream.Stream;
import pagedyno.codec.CopyCodec;
import pagedyno.corpus.Updates;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.LzDelta;
import pagedyno.delta.MaskDelta;
import pagedyno.delta.PrefixDelta;
import pagedyno.delta.RabinDelta;
import pagedyno.delta.TupleBody;
import pagedyno.peer.Lz4Delta;
import pagedyno.peer.ZstdDelta;

/** The encoders for UPDATE records. */
public final class DeltaCatalogue {
    public static final String NONE = "delta-none";
    public static final String PREFIX = "delta-prefix";

    /** As {@code minSaving}: each encoder's own rule. */
    static final String OWN = "own";

    private static final String ZSTD = "delta-zstd-native";

    public static final Catalogue<DeltaCodec> CATALOGUE = new Catalogue<>(
            "delta",
            "Delta encoders for UPDATE records: WAL bytes against CPU.",
            List.of(
                    new Implementation<>(NONE, TIMED, null, "copies the whole tuple, as before 9.4", Whole::new),
                    new Implementation<>(
                            PREFIX, QUICK, ZSTD, "PostgreSQL's common prefix and suffix", PrefixDelta::new),
                    new Implementation<>(
                            "delta-lz", QUICK, ZSTD, "2013's LZ with a Snappy hash, reconstructed", LzDelta::new),
                    new Implementation<>(
                            "delta-rabin", QUICK, ZSTD, "2013's chunkwise encoder, reconstructed", RabinDelta::new),
                    new Implementation<>(
                            "delta-mask",
                            QUICK,
                            "delta-lz",
                            "masks of changed bytes, runs and a shifted tail",
                            MaskDelta::new),
                    new Implementation<>(
                            ZSTD, QUICK, null, "zstd level 1, the old tuple as dictionary", ZstdDelta::new),
                    new Implementation<>(
                            "delta-lz4-native", QUICK, null, "LZ4, the old tuple as dictionary", Lz4Delta::new)),
            Choice.join(Choice.of(QUICK, "encode"), Choice.of(COUNTED, "decode")),
            Stream.of(
                            Updates.OF_2013.stream()
                                    .map(name -> new Choice(name, name.matches(".*-(first10|half)") ? QUICK : TIMED)),
                            Updates.OTHERS.stream().map(name -> new Choice(name, COUNTED)),
                            Stream.of(new Choice(Updates.SWEEP, OFF)))
                    .flatMap(choices -> choices)
                    .toList(),
            List.of(
                    Parameter.number(
                            "minRow", "shorter tuples are logged whole", 0, 8192, Choice.firstOf("0", "128", "200")),
                    Parameter.number(
                                    "minSaving",
                                    "percent that a delta must save",
                                    0,
                                    99,
                                    Choice.firstOf(OWN, "0", "25", "50"))
                            .orWord(OWN),
                    Parameter.number(
                                    "rowLength",
                                    "tuple length in the sweep",
                                    32,
                                    8160,
                                    Choice.of(QUICK, "32", "64", "128", "256", "512", "1024"))
                            .onlyFor((_, workload) -> workload.equals(Updates.SWEEP))));

    private DeltaCatalogue() {}

    /** The two encoders of 2013 asked for a quarter, as pglz does. */
    public static int ownMinSaving(String impl) {
        return impl.equals("delta-lz") || impl.equals("delta-rabin") ? 25 : 0;
    }

    /** The baseline, which takes no notice of the limit. */
    private static final class Whole implements DeltaCodec {
        private final CopyCodec copy = new CopyCodec();

        @Override
        public int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit) {
            return copy.compress(updated.bytes(), updated.offset(), updated.length(), target, targetOffset);
        }

        @Override
        public void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
            copy.decompress(delta, deltaOffset, deltaLength, updated.bytes(), updated.offset(), updated.length());
        }
    }
}
