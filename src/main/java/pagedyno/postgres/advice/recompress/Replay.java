package pagedyno.postgres.advice.recompress;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.Reservoir;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalLayout;
import pagedyno.input.wal.WalRecord;

/** Writes the same records again under each candidate. All cores recompress, and the results are laid out in order. */
public final class Replay implements AutoCloseable {
    /** Each has its own codecs, so their count bounds the memory. */
    private static final int THREADS = Math.min(12, Runtime.getRuntime().availableProcessors());

    /** The sample follows the results, so this is fixed: every machine then draws the same one. */
    private static final int BATCHES_AHEAD = 24;

    private static final int TIMED_IMAGES = 512;

    public final WalLayout asWritten;
    public final Sampling sampling;
    final WalLayout uncompressed;
    final List<Prediction> predictions;
    final Reservoir<Block> timingSample = new Reservoir<>(TIMED_IMAGES);

    /** Without compression. */
    long recordBytes;

    public long imageBytes;

    private final ExecutorService workers =
            Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().daemon().factory());
    private final ThreadLocal<Recompressor> recompressors;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private final Consumer<String> notes;
    private Batch batch = new Batch(0, WalRecord.Link.DIRECT);
    private long laidOutBytes;
    private long laidOutImageBytes;
    private long laidOutImaged;

    private record Pending(Batch batch, CompletableFuture<List<Recompressor.Outcome>> outcomes) {}

    Replay(WalFormat format, List<Candidate> candidates, double share, Consumer<String> notes) {
        asWritten = new WalLayout(format);
        uncompressed = new WalLayout(format);
        predictions = candidates.stream()
                .map(candidate -> new Prediction(candidate, format))
                .toList();
        recompressors = ThreadLocal.withInitial(() -> new Recompressor(candidates));
        sampling = new Sampling(share);
        this.notes = notes;
    }

    /** The sums are those of each of its images. */
    public void add(WalRecord record, WalRecord.Link link, List<List<ImageSums>> sums) {
        if (batch.isFull() || link != WalRecord.Link.DIRECT) {
            submit(BATCHES_AHEAD);
            batch = new Batch(record.lsn(), link);
        }
        recordBytes += record.length();
        batch.add(record, sums.isEmpty() ? null : imaged(record, sums));
    }

    private Batch.Imaged imaged(WalRecord record, List<List<ImageSums>> sums) {
        List<BlockReference> blocks = new ArrayList<>(sums.size());
        int saved = 0;
        int raw = 0;
        boolean alike = true;
        for (int i = 0; i < record.blockCount(); i++) {
            if (record.block(i).hasImage()) {
                blocks.add(record.block(i));
                raw += record.block(i).rawLength();
                saved += record.block(i).bytesSaved();
                alike &= record.block(i).compression() == blocks.getFirst().compression();
            }
        }
        recordBytes += saved;
        imageBytes += raw;
        int stratum = Sampling.stratum(blocks.getFirst());
        double weight = predictions.isEmpty() ? 0 : sampling.draw(stratum, blocks.size());
        return new Batch.Imaged(
                record.lsn(),
                stratum,
                raw,
                saved,
                alike ? blocks.getFirst().compression() : Compression.OFF,
                weight,
                weight == 0
                        ? List.of()
                        : blocks.stream().map(BlockReference::image).toList(),
                weight == 0 ? List.of() : sums);
    }

    public void finish() {
        submit(0);
    }

    private void submit(int mostPending) {
        Batch full = batch;
        full.end();
        pending.add(new Pending(
                full,
                full.sampled.isEmpty()
                        ? CompletableFuture.completedFuture(List.of())
                        : CompletableFuture.supplyAsync(
                                () -> full.sampled.stream()
                                        .map(record -> recompressors.get().recompress(record.lsn(), record.images()))
                                        .toList(),
                                workers)));
        while (pending.size() > mostPending) {
            Pending oldest = pending.remove();
            layOut(oldest.batch, oldest.outcomes.join().iterator());
            sampling.adjust(predictions, laidOutBytes, laidOutImageBytes, laidOutImaged);
        }
    }

    private void layOut(Batch done, Iterator<Recompressor.Outcome> outcomes) {
        if (done.link != WalRecord.Link.DIRECT) {
            long dead = done.link == WalRecord.Link.NONE ? 0 : done.startLsn - asWritten.next();
            Stream.concat(
                            Stream.of(asWritten, uncompressed),
                            predictions.stream().map(prediction -> prediction.layout))
                    .forEach(layout -> layout.restart(done.startLsn, dead));
        }
        for (Batch.Entry entry : done.entries) {
            Batch.Imaged imaged = entry.imaged();
            Recompressor.Outcome outcome =
                    imaged != null && imaged.weight() > 0 ? credit(imaged, outcomes.next()) : null;
            int plainLength = entry.length() + (imaged == null ? 0 : imaged.savedNow());
            laidOutBytes += entry.plainBefore() + plainLength;
            laidOutImageBytes += imaged == null ? 0 : imaged.raw();
            laidOutImaged += imaged == null ? 0 : 1;
            place(asWritten, entry, entry.length());
            place(uncompressed, entry, plainLength);
            for (int c = 0; c < predictions.size(); c++) {
                Prediction prediction = predictions.get(c);
                int saved = imaged == null
                        ? 0
                        : outcome == null
                                ? prediction.add(imaged)
                                : prediction.add(
                                        imaged, plainLength, outcome.pages(), outcome.stored()[c], outcome.saved()[c]);
                place(prediction.layout, entry, plainLength - saved);
            }
        }
    }

    private static void place(WalLayout layout, Batch.Entry entry, int length) {
        if (entry.plainBefore() > 0) {
            layout.add(entry.plainBefore(), false);
        }
        layout.add(length, entry.switches());
    }

    /** Tells the sums what each setting saves on their images, and passes the outcome on. */
    private Recompressor.Outcome credit(Batch.Imaged record, Recompressor.Outcome outcome) {
        outcome.pages().forEach(timingSample::offer);
        if (outcome.pages().size() < record.images().size()) {
            notes.accept("An image of the record at " + WalFormat.lsn(record.lsn())
                    + " does not decompress, so it counts as uncompressed.");
            return outcome;
        }
        for (int image = 0; image < record.sums().size(); image++) {
            Block page = outcome.pages().get(image);
            Map<String, Integer> saved = new HashMap<>();
            for (int c = 0; c < predictions.size(); c++) {
                int fewer = page.bytes().length - outcome.stored()[c][image];
                if (predictions.get(c).candidate.setting() != null) {
                    saved.put(predictions.get(c).candidate.name(), fewer > 0 ? fewer - 2 * page.holes() : 0);
                }
            }
            record.sums().get(image).forEach(one -> one.credit(record.weight(), page.bytes().length, saved));
        }
        return outcome;
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }
}
