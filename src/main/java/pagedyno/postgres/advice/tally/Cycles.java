package pagedyno.postgres.advice.tally;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.recompress.ImageSums;

/**
 * Which images would go, were only every Nth checkpoint kept. An image holds the LSN of its page's last change, so its age
 * in cycles is known without a table of pages. It goes where that change came after the last checkpoint that is kept.
 */
public final class Cycles {
    public static final List<Integer> FACTORS = List.of(2, 3, 6);

    /** An image of this age, or older, stays under every factor. */
    private static final int OLD = 6;

    /** Before version 17 a cycle's start shows only when its checkpoint ends, so images wait until then: beyond so many, in groups. */
    private static final int MOST_WAITING = 1 << 15;

    /** Where each cycle starts. The first is the start of the input. */
    private final List<Long> starts = new ArrayList<>();

    /** By cycle, then by age. */
    private final List<ImageSums[]> cycles = new ArrayList<>();

    private final List<long[]> checkpoints = new ArrayList<>();
    private List<Waiting> waiting = new ArrayList<>();
    private int imagesInGroup = 1;

    /** Images from an LSN on, by the cycle of their page's last change. */
    private static final class Waiting {
        final long lsn;
        final Map<Integer, ImageSums> byChange = new HashMap<>(2);
        int images;

        Waiting(long lsn) {
            this.lsn = lsn;
        }
    }

    public void see(WalRecord record) {
        if (starts.isEmpty()) {
            open(record.lsn());
        }
        long redo = record.redoPoint();
        if (redo > starts.getLast() && redo <= record.lsn()) {
            settle(redo);
        }
        if (record.isCheckpoint()) {
            checkpoints.add(new long[] {redo, record.checkpointSeconds()});
        }
    }

    private void open(long start) {
        starts.add(start);
        cycles.add(Stream.generate(ImageSums::new).limit(OLD + 1).toArray(ImageSums[]::new));
    }

    /** Returns the sums that the image went into. */
    public ImageSums add(WalRecord record, BlockReference block, int goingBytes) {
        if (waiting.isEmpty() || (waiting.getLast().images >= imagesInGroup && waiting.getLast().lsn != record.lsn())) {
            if (waiting.size() == MOST_WAITING) {
                coarsen();
            }
            waiting.add(new Waiting(record.lsn()));
        }
        waiting.getLast().images++;
        // A page's LSN is where its last record ends, so one that equals a cycle's start lies before it.
        int place = Collections.binarySearch(starts, record.forcesImages() ? 0 : block.pageLsn());
        int changed = (place < 0 ? -place - 1 : place) - 1;
        ImageSums sums = waiting.getLast()
                .byChange
                .computeIfAbsent(changed < Math.max(0, starts.size() - OLD) ? -OLD : changed, _ -> new ImageSums());
        sums.add(goingBytes, block.rawLength());
        return sums;
    }

    private void coarsen() {
        List<Waiting> fewer = new ArrayList<>();
        for (int i = 0; i < waiting.size(); i += 2) {
            Waiting kept = waiting.get(i);
            waiting.get(i + 1)
                    .byChange
                    .forEach((changed, sums) -> kept.byChange
                            .computeIfAbsent(changed, _ -> new ImageSums())
                            .absorb(sums));
            fewer.add(kept);
        }
        waiting = fewer;
        imagesInGroup *= 2;
    }

    /** Gives the waiting images to the last cycle and, from {@code redo} on, to a new one. */
    private void settle(long redo) {
        int last = cycles.size() - 1;
        if (redo != Long.MAX_VALUE) {
            open(redo);
        }
        for (Waiting group : waiting) {
            int cycle = group.lsn < redo ? last : last + 1;
            group.byChange.forEach((changed, sums) -> cycles.get(cycle)[Math.min(OLD, cycle - changed)].absorb(sums));
        }
        waiting.clear();
        imagesInGroup = 1;
    }

    /** Where the input ends within a checkpoint, its start shows as a run of second images of pages that changed in the last cycle. */
    public void finish() {
        List<Waiting> again = waiting.stream()
                .filter(group -> group.byChange.containsKey(starts.size() - 1))
                .toList();
        List<Waiting> since =
                again.isEmpty() ? List.of() : waiting.subList(waiting.indexOf(again.getFirst()), waiting.size());
        settle(again.size() > 20 && 5 * again.size() > since.size() ? again.getFirst().lsn : Long.MAX_VALUE);
    }

    private long images(int cycle) {
        return Arrays.stream(cycles.get(cycle)).mapToLong(sums -> sums.images).sum();
    }

    /** The input's start counts as a checkpoint that is kept, unless a real one follows before many images. */
    private int firstKept() {
        return cycles.size() > 1 && 4 * images(0) < images(1) ? 1 : 0;
    }

    public boolean reaches(int factor) {
        return IntStream.range(firstKept(), cycles.size())
                        .filter(cycle -> images(cycle) > 0)
                        .count()
                >= factor;
    }

    public ImageSums going(int factor) {
        ImageSums going = new ImageSums();
        for (int cycle = firstKept(), sinceKept = 0; cycle < cycles.size(); cycle++, sinceKept++) {
            Arrays.stream(cycles.get(cycle), 1, 1 + sinceKept % factor).forEach(going::plus);
        }
        return going;
    }

    public int checkpointCount() {
        return checkpoints.size();
    }

    public List<Double> distancesInBytes() {
        return distances(0);
    }

    public List<Double> distancesInSeconds() {
        return distances(1);
    }

    private List<Double> distances(int field) {
        return IntStream.range(1, checkpoints.size())
                .mapToObj(i -> (double) (checkpoints.get(i)[field] - checkpoints.get(i - 1)[field]))
                .toList();
    }

    public List<String> checkpointTimes() {
        return checkpoints.stream()
                .limit(200)
                .map(checkpoint -> Instant.ofEpochSecond(Math.clamp(checkpoint[1], 0, 1L << 40))
                        .toString())
                .toList();
    }
}
