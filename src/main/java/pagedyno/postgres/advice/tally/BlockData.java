package pagedyno.postgres.advice.tally;

import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.RecordTypes;
import pagedyno.input.wal.WalRecord;
import pagedyno.kernel.bytes.Bits;

/**
 * An image takes the place of a block's own data, which comes back where the image goes. This estimates that data as the
 * mean, so far, of the same block of the same type of record in the same relation.
 */
public final class BlockData {
    /** An image's header within its record. */
    private static final int IMAGE_HEADER = 5;

    private static final int SLOT_BITS = 12;

    /** For each slot: the bytes, then the count. A collision only blends two means. */
    private final long[] sums = new long[2 << SLOT_BITS];

    private static int slot(WalRecord record, BlockReference block) {
        return 2
                * (int) ((((long) block.file() << 24 | (long) block.id() << 16 | RecordTypes.of(record)) * Bits.GOLDEN)
                        >>> (Long.SIZE - SLOT_BITS));
    }

    public void learn(WalRecord record, BlockReference imageless) {
        int slot = slot(record, imageless);
        sums[slot] += imageless.dataLength();
        sums[slot + 1]++;
    }

    /** The record bytes that go with an image, were it uncompressed. A record that holds only a hint's image goes whole. */
    public int goingWith(WalRecord record, BlockReference imaged) {
        if (record.isHintImage()) {
            return record.length() + imaged.bytesSaved();
        }
        int slot = slot(record, imaged);
        return IMAGE_HEADER
                + imaged.rawLength()
                - (imaged.dataLength() > 0 ? 0 : (int) (sums[slot] / Math.max(1, sums[slot + 1])));
    }

    /** What a record grows by, besides the page's bytes, where it gains an image. */
    static int comingWith(BlockReference imageless) {
        return IMAGE_HEADER - imageless.dataLength();
    }
}
