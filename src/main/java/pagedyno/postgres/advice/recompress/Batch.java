package pagedyno.postgres.advice.recompress;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.Image;
import pagedyno.input.wal.WalRecord;
import pagedyno.kernel.page.Pages;

/** Records in a row, with the images to recompress: the work of one thread at a time. */
final class Batch {
    private static final int MAX_ENTRIES = 64;
    private static final int MAX_IMAGES = 48;

    /**
     * The images of one record.
     *
     * @param stratum is alike for images that are likely to compress alike
     * @param savedNow what compression saves in the record as it is
     * @param method what all of them are compressed with; else off
     * @param weight how many records it stands for; 0 outside the sample, where both lists are empty
     * @param sums for each image, those that want to know its sizes
     */
    record Imaged(
            long lsn,
            int stratum,
            int raw,
            int savedNow,
            Compression method,
            double weight,
            List<Image> images,
            List<List<ImageSums>> sums) {}

    /** A record, after so many bytes of records without images. */
    record Entry(
            long plainBefore,
            int length,
            boolean switches,
            @Nullable Imaged imaged) {}

    final long startLsn;
    final WalRecord.Link link;
    final List<Entry> entries = new ArrayList<>();
    final List<Imaged> sampled = new ArrayList<>();
    private long plain;
    private int lastPlain;
    private int images;

    Batch(long startLsn, WalRecord.Link link) {
        this.startLsn = startLsn;
        this.link = link;
    }

    void add(WalRecord record, @Nullable Imaged imaged) {
        plain += Pages.align(lastPlain);
        lastPlain = record.length();
        if (imaged != null || record.isSwitch()) {
            close(record.isSwitch(), imaged);
        }
    }

    /** Gives the last record an entry, unless it has one. */
    void end() {
        if (lastPlain > 0) {
            close(false, null);
        }
    }

    private void close(boolean switches, @Nullable Imaged imaged) {
        entries.add(new Entry(plain, lastPlain, switches, imaged));
        plain = 0;
        lastPlain = 0;
        if (imaged != null && imaged.weight > 0) {
            sampled.add(imaged);
            images += imaged.images.size();
        }
    }

    boolean isFull() {
        return entries.size() >= MAX_ENTRIES || images >= MAX_IMAGES;
    }
}
