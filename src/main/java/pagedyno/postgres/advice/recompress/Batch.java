package pagedyno.postgres.advice.recompress;

import java.util.ArrayList;
import java.util.List;
import pagedyno.input.wal.Image;
import pagedyno.input.wal.WalRecord;

/** Records in a row, with the images to recompress: the work of one thread at a time. */
final class Batch {
    private static final int MAX_RECORDS = 1 << 14;
    private static final int MAX_IMAGES = 48;

    /** The place and LSN of a record with images, and for each image the sums that want to know its sizes. */
    record Imaged(int index, long lsn, List<Image> images, List<List<ImageSums>> sums) {}

    final long startLsn;
    final WalRecord.Link link;

    /** By record: its length as it is, or the negative of that for a segment switch. */
    final int[] lengths = new int[MAX_RECORDS];

    /** By record: what compression saves in it now. */
    final int[] savedNow = new int[MAX_RECORDS];

    /** By record: its images' bytes without compression. */
    final int[] rawImageBytes = new int[MAX_RECORDS];

    final List<Imaged> imaged = new ArrayList<>();
    int count;
    private int images;

    Batch(long startLsn, WalRecord.Link link) {
        this.startLsn = startLsn;
        this.link = link;
    }

    void add(WalRecord record, int saved, int raw, List<Image> toRecompress, List<List<ImageSums>> sums) {
        rawImageBytes[count] = raw;
        if (!toRecompress.isEmpty()) {
            imaged.add(new Imaged(count, record.lsn(), toRecompress, sums));
            images += toRecompress.size();
        }
        savedNow[count] = saved;
        lengths[count++] = record.isSwitch() ? -record.length() : record.length();
    }

    boolean isFull() {
        return count == MAX_RECORDS || images >= MAX_IMAGES;
    }
}
