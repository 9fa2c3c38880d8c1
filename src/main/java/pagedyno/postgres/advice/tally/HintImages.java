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
    private final PendingImages pending = new PendingImages();

    /** Returns the sums that the image went into. */
    public ImageSums addHint(BlockReference block, int goingBytes) {
        int fork = Math.min(1, block.fork());
        hints.get(fork).add(goingBytes, block.rawLength());
        pending.put(block.pageHash(), fork, block.rawLength());
        return hints.get(fork);
    }

    /** A change with an image of its own lies in a later cycle. */
    public void addChange(BlockReference block) {
        long entry = pending.isEmpty() ? 0 : pending.get(block.pageHash());
        int length = PendingImages.length(entry);
        if (length > 0) {
            pending.settle(block.pageHash());
            if (!block.hasImage() && !block.startsPage()) {
                ImageSums sums = moved.get(PendingImages.tag(entry));
                sums.images += pending.weight();
                sums.rawBytes += pending.weight() * length;
                sums.bytes += pending.weight() * (length + BlockData.comingWith(block));
            }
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
                        - moved.get(fork).bytesUnder(setting, hints.get(fork).savedShare(setting, usualShare)))
                .sum();
    }

    /** Half the width of the 95% interval of the images, at most, where pages were sampled. */
    public long imageMargin() {
        return Math.round(1.96
                * Math.sqrt((double) (pending.weight() - 1) * (double) (moved.get(0).images + moved.get(1).images)));
    }
}
