package pagedyno.postgres.advice.tally;

import java.util.List;
import java.util.stream.IntStream;
import pagedyno.input.wal.BlockReference;
import pagedyno.postgres.advice.recompress.ImageSums;

/** What checksums and {@code wal_log_hints} cost. Without them a hint's image moves to the page's next real change in its cycle, or goes. */
public final class HintImages {
    /** For the main fork, and for the maps, whose pages compress far better. */
    private final List<ImageSums> hints = List.of(new ImageSums(), new ImageSums());

    private final List<ImageSums> moved = List.of(new ImageSums(), new ImageSums());
    private final PageSample<Hinted> pending = new PageSample<>();

    private record Hinted(int fork, int length) {}

    /** Returns the sums that the image went into. */
    public ImageSums addHint(BlockReference block, int goingBytes) {
        int fork = Math.min(1, block.fork());
        hints.get(fork).add(goingBytes, block);
        pending.put(block.pageHash(), new Hinted(fork, block.rawLength()));
        return hints.get(fork);
    }

    /** A change with an image of its own lies in a later cycle. */
    public void addChange(BlockReference block) {
        Hinted hinted = pending.isEmpty() ? null : pending.remove(block.pageHash());
        if (hinted != null && !block.hasImage() && !block.startsPage()) {
            ImageSums sums = moved.get(hinted.fork);
            sums.images += pending.weight();
            sums.rawBytes += pending.weight() * hinted.length;
            sums.bytes += pending.weight() * (hinted.length + BlockData.comingWith(block));
        }
    }

    public long goingImages() {
        return IntStream.range(0, 2)
                .mapToLong(fork -> hints.get(fork).images - moved.get(fork).images)
                .sum();
    }

    public double goingBytes(String setting, double usualShare) {
        return IntStream.range(0, 2)
                .mapToDouble(fork -> hints.get(fork).bytesUnder(setting, usualShare)
                        - (double) moved.get(fork).bytes
                        + hints.get(fork).savedShare(setting, usualShare) * (double) moved.get(fork).rawBytes)
                .sum();
    }

    /** Half the width of the 95% interval of the images, at most, where pages were sampled. */
    public long imageMargin() {
        return Math.round(1.96
                * Math.sqrt((double) (pending.weight() - 1) * (double) (moved.get(0).images + moved.get(1).images)));
    }
}
