package pagedyno.postgres.advice.tally;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.recompress.ImageSums;

/**
 * Which images would go, were only some checkpoints kept. An image goes if its page had already changed since the last
 * checkpoint that is kept. So each image is filed by its cycle, and by how many cycles ago its page last changed.
 */
public final class Cycles {
    public static final List<Integer> FACTORS = List.of(2, 3, 6);

    /** An image of this age, or older, stays under every factor. */
    static final int OLD = 6;

    public final Checkpoints checkpoints = new Checkpoints();
    private final PageChanges changes = new PageChanges();
    private final WaitingImages waiting = new WaitingImages();

    /** By cycle, then by age. */
    private final List<ImageSums[]> cycles = new ArrayList<>(List.<ImageSums[]>of(byAge()));

    private static ImageSums[] byAge() {
        return Stream.generate(ImageSums::new).limit(OLD + 1).toArray(ImageSums[]::new);
    }

    public void see(WalRecord record) {
        if (checkpoints.see(record)) {
            file(checkpoints.starts().getLast().lsn());
        }
    }

    /** For a block without an image. */
    public void addChange(WalRecord record, BlockReference block) {
        if (block.startsPage()) {
            var _ = changes.replace(block, record.lsn());
        }
    }

    /** Returns the sums that the image went into. */
    public ImageSums addImage(WalRecord record, BlockReference block, int goingBytes) {
        long lastChange = changes.replace(block, record.lsn());
        int changed = record.forcesImage(block) ? -1 : checkpoints.cycleOfChange(lastChange);
        ImageSums sums = waiting.sumsFor(
                record.lsn(), checkpoints.now(), changed < Math.max(0, cycles.size() - OLD) ? -OLD : changed);
        sums.add(goingBytes, block);
        return sums;
    }

    /** Gives the waiting images to the last cycle and, from {@code redo} on, to a new one. */
    private void file(long redo) {
        int last = cycles.size() - 1;
        if (redo != Long.MAX_VALUE) {
            cycles.add(byAge());
        }
        for (WaitingImages.Group group : waiting.take()) {
            int cycle = group.start.lsn() < redo ? last : last + 1;
            group.byChange.forEach((changed, sums) -> cycles.get(cycle)[Math.min(OLD, cycle - changed)].absorb(sums));
        }
    }

    /** The input may end within a checkpoint. */
    public void finish() {
        Optional<Checkpoints.Start> unfinished = waiting.firstRepeatIn(cycles.size() - 1);
        unfinished.ifPresent(checkpoints::open);
        file(unfinished.map(Checkpoints.Start::lsn).orElse(Long.MAX_VALUE));
    }

    private long images(int cycle) {
        return Arrays.stream(cycles.get(cycle)).mapToLong(sums -> sums.images).sum();
    }

    /** The input's start counts as a checkpoint that is kept, unless a real one follows before many images. */
    public int firstKept() {
        return cycles.size() > 1 && 4 * images(0) < images(1) ? 1 : 0;
    }

    public boolean reaches(int factor) {
        return checkpoints.finished().size() >= 2
                && IntStream.range(firstKept(), cycles.size())
                                .filter(cycle -> images(cycle) > 0)
                                .count()
                        >= factor;
    }

    /** Keeps every Nth checkpoint, and counts anew at each cycle whose checkpoint stays in any case. */
    public ImageSums going(int factor, IntPredicate stays) {
        ImageSums going = new ImageSums();
        for (int cycle = firstKept(), sinceKept = 0; cycle < cycles.size(); cycle++, sinceKept++) {
            sinceKept = stays.test(cycle) ? 0 : sinceKept % factor;
            Arrays.stream(cycles.get(cycle), 1, 1 + sinceKept).forEach(going::plus);
        }
        return going;
    }
}
