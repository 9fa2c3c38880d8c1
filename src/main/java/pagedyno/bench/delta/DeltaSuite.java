package pagedyno.bench.delta;

import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.bench.ProductSuite;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.Reservoir;
import pagedyno.input.corpus.Updates;
import pagedyno.input.corpus.WalInput;
import pagedyno.input.wal.UpdatePairs;
import pagedyno.input.wal.WalArchive;
import pagedyno.kernel.page.Pages;

/** How much WAL does each encoder save on an UPDATE, and what does that cost? */
public final class DeltaSuite extends ProductSuite<DeltaCodec> {
    /** What an UPDATE record of December 2013 held besides the tuple's body. */
    private static final int HEADERS_2013 = 74;

    public DeltaSuite() {
        super(() -> DeltaCatalogue.CATALOGUE, () -> new DeltaBenchmark(), () -> new DeltaView());
    }

    @Override
    public Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Counts counts = new Counts();
        Reservoir<List<Block>> reservoir = new Reservoir<>(Updates.COUNT);
        List<Tally> tallies =
                impls.stream().map(impl -> new Tally(data.withImpl(impl))).toList();
        BiConsumer<byte[], byte[]> update = (old, updated) -> {
            reservoir.offer(List.of(Block.of(old), Block.of(updated)));
            counts.digest(old);
            counts.digest(updated);
            tallies.forEach(tally -> tally.add(TupleBody.of(old), TupleBody.of(updated)));
        };
        if (data.workload().equals(INPUT)) {
            readWal(inputs, update, counts, progress);
        } else {
            Updates.generate(
                    data.workload(), data.workload().equals(Updates.SWEEP) ? data.number("rowLength") : 0, update);
        }
        counts.setSample(reservoir.shuffled().stream().flatMap(List::stream).toList());
        tallies.forEach(tally -> tally.report(counts));
        return counts;
    }

    private static void readWal(
            List<Path> inputs, BiConsumer<byte[], byte[]> update, Counts counts, Progress progress) {
        WalArchive archive = WalInput.open(inputs, counts::note);
        UpdatePairs pairs = new UpdatePairs((old, updated, _) -> update.accept(old, updated));
        try (ProgressBar bar = progress.bytes("verifying", archive.fileBytes())) {
            var _ = archive.read(pairs, problem -> counts.note(problem.sentence()), bar::stepBy);
        }
        if (pairs.rebuilt() == 0) {
            throw new Failure(WalInput.names(inputs) + ": this WAL holds no UPDATE whose tuples can be rebuilt");
        }
        counts.note(pairs.share());
        counts.putForAll(DeltaMetric.REBUILT_PERCENT, 100.0 * (double) pairs.rebuilt() / (double) pairs.updates());
    }

    @Override
    public Implementation<DeltaCodec> implementation(String name) {
        return DeltaCatalogue.get(name);
    }

    @Override
    public boolean plugsIn(Class<?> type) {
        return DeltaCodec.class.isAssignableFrom(type);
    }

    /** Encoding pays while the device takes longer over the saved bytes than the CPU takes to save them. */
    @Override
    public void derive(Row row, List<Row> all, RowBuilder builder) {
        double saved = row.metric(DeltaMetric.WHOLE_RECORD_BYTES) - row.metric(DeltaMetric.RECORD_BYTES);
        builder.metric(
                DeltaMetric.PAYS_OFF_BELOW_MEGABYTES_PER_SECOND,
                row.op().equals("encode") ? 1e3 * saved / row.cpuNanos() : Double.NaN);
    }

    private static final class Tally {
        private final Case key;
        private final DeltaPolicy policy;
        private final CRC32C written = new CRC32C();
        private long updates;
        private long refusals;
        private long inputBytes;
        private long outputBytes;
        private long bytes2013;

        Tally(Case key) {
            this.key = key;
            this.policy = new DeltaPolicy(key);
        }

        void add(TupleBody old, TupleBody updated) {
            String origin = "update " + updates + " of " + key.workload();
            Watchdog.mark(key.impl(), origin);
            int length = policy.encodeVerified(old, updated, origin);
            Watchdog.rest();
            int logged = DeltaPolicy.logged(length, updated);
            written.update(policy.delta, 0, Math.max(0, length));
            updates++;
            refusals += length == DeltaCodec.REFUSED ? 1 : 0;
            inputBytes += updated.length();
            outputBytes += logged;
            // In the 2013 test each old row was also written once, with its line pointer, in a page image.
            bytes2013 += Pages.align(HEADERS_2013 + logged) + Pages.align(TupleBody.HEADER + old.length()) + 4;
        }

        private double meanRecord(long bodies) {
            return DeltaPolicy.RECORD_HEADERS + (double) bodies / (double) updates;
        }

        void report(Counts counts) {
            counts.put(key.impl(), CommonMetric.OUTPUT_DIGEST, written.getValue());
            counts.put(key.impl(), DeltaMetric.UPDATES, updates);
            counts.put(key.impl(), CommonMetric.INPUT_BYTES, inputBytes);
            counts.put(key.impl(), CommonMetric.OUTPUT_BYTES, outputBytes);
            counts.put(key.impl(), DeltaMetric.RECORD_BYTES, meanRecord(outputBytes));
            counts.put(key.impl(), DeltaMetric.WHOLE_RECORD_BYTES, meanRecord(inputBytes));
            counts.put(key.impl(), DeltaMetric.WAL_BYTES_AS_IN2013, (double) bytes2013 / (double) updates);
            counts.put(key.impl(), DeltaMetric.REFUSED_PERCENT, 100.0 * (double) refusals / (double) updates);
        }
    }
}
