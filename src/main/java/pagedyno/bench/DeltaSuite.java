package pagedyno.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.corpus.Block;
import pagedyno.corpus.Reservoir;
import pagedyno.corpus.Updates;
import pagedyno.corpus.WalInput;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.page.Pages;
import pagedyno.result.Case;
import pagedyno.result.Failure;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Run;
import pagedyno.wal.UpdatePairs;
import pagedyno.wal.WalArchive;

/** How much WAL does each encoder save on an UPDATE, and what does that cost? */
final class DeltaSuite implements Suite {
    /** What an UPDATE record of December 2013 held besides the tuple's body. */
    private static final int HEADERS_2013 = 74;

    @Override
    public Catalogue<DeltaCodec> catalogue() {
        return DeltaCatalogue.CATALOGUE;
    }

    @Override
    public Census count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Census census = new Census();
        Reservoir<List<Block>> reservoir = new Reservoir<>(Updates.COUNT);
        List<Tally> tallies =
                impls.stream().map(impl -> new Tally(data.withImpl(impl))).toList();
        BiConsumer<byte[], byte[]> update = (old, updated) -> {
            reservoir.offer(List.of(Block.of(old), Block.of(updated)));
            census.digest(old);
            census.digest(updated);
            tallies.forEach(tally -> tally.add(TupleBody.of(old), TupleBody.of(updated)));
        };
        if (data.workload().equals(INPUT)) {
            readWal(inputs, update, census, progress);
        } else {
            Updates.generate(
                    data.workload(), data.workload().equals(Updates.SWEEP) ? data.number("rowLength") : 0, update);
        }
        census.setSample(reservoir.shuffled().stream().flatMap(List::stream).toList());
        tallies.forEach(tally -> tally.report(census));
        return census;
    }

    private static void readWal(
            List<Path> inputs, BiConsumer<byte[], byte[]> update, Census census, Progress progress) {
        WalArchive archive = WalInput.open(inputs, census::note);
        UpdatePairs pairs = new UpdatePairs((old, updated, _) -> update.accept(old, updated));
        try (ProgressBar bar = progress.bytes("verifying", archive.fileBytes())) {
            var _ = archive.read(pairs, problem -> census.note(problem.sentence()), bar::stepBy);
        }
        if (pairs.rebuilt() == 0) {
            throw new Failure(WalInput.names(inputs) + ": this WAL holds no UPDATE whose tuples can be rebuilt");
        }
        census.note(pairs.share());
        census.putForAll("rebuiltPercent", 100.0 * (double) pairs.rebuilt() / (double) pairs.updates());
    }

    @Override
    public Operation operation(Case key, List<Block> sample) {
        return new DeltaOperation(key, sample);
    }

    /** Encoding pays while the device takes longer over the saved bytes than the CPU takes to save them. */
    @Override
    public void derive(Row row, Run run, RowBuilder builder) {
        double saved = row.metric("wholeRecordBytes") - row.metric("recordBytes");
        builder.metric(
                "paysOffBelowMegabytesPerSecond",
                row.op().equals("encode") ? 1e3 * saved / row.cpuNanos() : Double.NaN);
    }

    private static final class Tally {
        private final Case key;
        private final DeltaPolicy policy;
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
            int length = policy.encodeVerified(old, updated);
            int logged = DeltaPolicy.logged(length, updated);
            updates++;
            refusals += length == DeltaCodec.REFUSED ? 1 : 0;
            inputBytes += updated.length();
            outputBytes += logged;
            // In the 2013 test each old row was also written once, with its line pointer, in a page image.
            bytes2013 += Pages.align(HEADERS_2013 + logged) + Pages.align(TupleBody.HEADER + old.length()) + 4;
        }

        void report(Census census) {
            census.put(key.impl(), "updates", updates);
            census.put(key.impl(), "inputBytes", inputBytes);
            census.put(key.impl(), "outputBytes", outputBytes);
            census.put(key.impl(), "recordBytes", DeltaPolicy.RECORD_HEADERS + (double) outputBytes / (double) updates);
            census.put(
                    key.impl(),
                    "wholeRecordBytes",
                    DeltaPolicy.RECORD_HEADERS + (double) inputBytes / (double) updates);
            census.put(key.impl(), "walBytesAsIn2013", (double) bytes2013 / (double) updates);
            census.put(key.impl(), "refusedPercent", 100.0 * (double) refusals / (double) updates);
            if (new DeltaOperation(
                                    new Case(key.suite(), key.impl(), "decode", key.workload(), key.params()),
                                    census.sample())
                            .steps()
                    == 0) {
                census.markIdle(key.impl(), "decode");
            }
        }
    }
}
