package pagedyno.postgres.advice.recompress;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.Reservoir;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.Image;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalLayout;
import pagedyno.input.wal.WalRecord;

/** Writes the same records again under each candidate. All cores recompress, and the results are laid out in order. */
public final class Replay implements AutoCloseable {
    /** Each has its own codecs and batches, so their count bounds the memory. */
    private static final int THREADS = Math.min(12, Runtime.getRuntime().availableProcessors());

    private static final int TIMED_IMAGES = 1024;

    /** So many records are taken whatever the share, since an interval needs a few. */
    private static final int LEAST_SAMPLE = 2;

    public final WalLayout asWritten;
    public final WalLayout uncompressed;
    public final List<Prediction> predictions;
    public final Reservoir<Block> sample = new Reservoir<>(TIMED_IMAGES);

    private final ExecutorService workers =
            Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().daemon().factory());
    private final ThreadLocal<Recompressor> recompressors;
    private final Deque<Pending> pending = new ArrayDeque<>();
    private final SplittableRandom random = new SplittableRandom(2014);
    private final double share;
    private final List<Candidate> candidates;
    private final Consumer<String> notes;
    private Batch batch = new Batch(0, WalRecord.Link.DIRECT);
    private long imagedRecords;

    private record Pending(Batch batch, CompletableFuture<List<Recompressor.Outcome>> outcomes) {}

    public Replay(WalFormat format, List<Candidate> candidates, double share, Consumer<String> notes) {
        this.asWritten = new WalLayout(format);
        this.uncompressed = new WalLayout(format);
        this.predictions = candidates.stream().map(_ -> new Prediction(format)).toList();
        this.recompressors = ThreadLocal.withInitial(() -> new Recompressor(candidates));
        this.share = share;
        this.candidates = candidates;
        this.notes = notes;
    }

    /** The sums are those of each of its images. */
    public void add(WalRecord record, WalRecord.Link link, List<List<ImageSums>> sums) {
        if (batch.isFull() || link != WalRecord.Link.DIRECT) {
            submit(2 * THREADS);
            batch = new Batch(record.lsn(), link);
        }
        int saved = 0;
        int raw = 0;
        for (int i = 0; i < record.blockCount(); i++) {
            if (record.block(i).hasImage()) {
                raw += record.block(i).rawLength();
                saved += record.block(i).bytesSaved();
            }
        }
        boolean taken =
                raw > 0 && !predictions.isEmpty() && (imagedRecords++ < LEAST_SAMPLE || random.nextDouble() < share);
        batch.add(record, saved, raw, taken ? images(record) : List.of(), sums);
    }

    private static List<Image> images(WalRecord record) {
        return IntStream.range(0, record.blockCount())
                .mapToObj(record::block)
                .filter(BlockReference::hasImage)
                .map(BlockReference::image)
                .toList();
    }

    public void finish() {
        submit(0);
    }

    private void submit(int mostPending) {
        Batch full = batch;
        pending.add(new Pending(
                full,
                full.imaged.isEmpty()
                        ? CompletableFuture.completedFuture(List.of())
                        : CompletableFuture.supplyAsync(
                                () -> full.imaged.stream()
                                        .map(record -> recompressors.get().recompress(record.lsn(), record.images()))
                                        .toList(),
                                workers)));
        while (pending.size() > mostPending) {
            Pending oldest = pending.remove();
            layOut(oldest.batch, oldest.outcomes.join());
        }
    }

    private void layOut(Batch done, List<Recompressor.Outcome> outcomes) {
        if (done.link != WalRecord.Link.DIRECT) {
            long dead = done.link == WalRecord.Link.NONE ? 0 : done.startLsn - asWritten.next();
            Stream.concat(
                            Stream.of(asWritten, uncompressed),
                            predictions.stream().map(prediction -> prediction.layout))
                    .forEach(layout -> layout.restart(done.startLsn, dead));
        }
        for (int i = 0; i < done.count; i++) {
            asWritten.add(Math.abs(done.lengths[i]), done.lengths[i] < 0);
            uncompressed.add(Math.abs(done.lengths[i]) + done.savedNow[i], done.lengths[i] < 0);
        }
        for (int c = 0; c < predictions.size(); c++) {
            Prediction prediction = predictions.get(c);
            for (int i = 0, next = 0; i < done.count; i++) {
                int length = Math.abs(done.lengths[i]) + done.savedNow[i];
                if (next < outcomes.size() && done.imaged.get(next).index() == i) {
                    Recompressor.Outcome outcome = outcomes.get(next++);
                    prediction.add(outcome.pages(), outcome.stored()[c], outcome.saved()[c]);
                    length -= outcome.saved()[c];
                } else if (done.rawImageBytes[i] > 0) {
                    // Outside the sample, a record shrinks as the others have so far.
                    length -= (int) (prediction.savedShare() * done.rawImageBytes[i]);
                }
                prediction.layout.add(length, done.lengths[i] < 0);
            }
        }
        for (int i = 0; i < outcomes.size(); i++) {
            outcomes.get(i).pages().forEach(sample::offer);
            if (outcomes.get(i).pages().size() < done.imaged.get(i).images().size()) {
                notes.accept("An image of the record at "
                        + WalFormat.lsn(done.imaged.get(i).lsn())
                        + " does not decompress, so its sizes are estimates.");
            } else {
                credit(done.imaged.get(i).sums(), outcomes.get(i));
            }
        }
    }

    private void credit(List<List<ImageSums>> sums, Recompressor.Outcome outcome) {
        for (int image = 0; image < sums.size(); image++) {
            Block page = outcome.pages().get(image);
            Map<String, Integer> saved = new HashMap<>();
            for (int c = 0; c < candidates.size(); c++) {
                int fewer = page.bytes().length - outcome.stored()[c][image];
                if (candidates.get(c).setting() != null) {
                    saved.put(candidates.get(c).name(), fewer > 0 ? fewer - 2 * page.holes() : 0);
                }
            }
            sums.get(image).forEach(one -> one.credit(page.bytes().length, saved));
        }
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }
}
