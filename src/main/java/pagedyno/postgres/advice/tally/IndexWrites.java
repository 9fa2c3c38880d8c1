package pagedyno.postgres.advice.tally;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.IntStream;
import pagedyno.postgres.advice.catalog.Catalog;
import pagedyno.postgres.advice.recompress.ImageSums;

/** The WAL of one index, without its builds, by what each record followed. */
public final class IndexWrites {
    /** What the transaction last did to the index's table. */
    public enum After {
        /** An update that was not HOT, though it stayed on its page. */
        STAYING_UPDATE,
        LEAVING_UPDATE,
        ANYTHING_ELSE
    }

    private static final int MOST_COUNTED = 32;

    public final Catalog.Relation index;
    public final ImageSums images = new ImageSums();
    private final Map<After, Long> plainBytes = new EnumMap<>(After.class);
    private long records;

    /** The bytes of the images whose page got only entries of staying updates in that cycle, by how many. */
    private final double[] imageBytesByEntries = new double[MOST_COUNTED + 1];

    /** Such an image, while its cycle lasts. */
    static final class Pending {
        private final IndexWrites owner;
        private final int rawLength;
        int entries = 1;

        Pending(IndexWrites owner, int rawLength) {
            this.owner = owner;
            this.rawLength = rawLength;
        }

        void settle(long weight) {
            owner.imageBytesByEntries[Math.min(MOST_COUNTED, entries)] += (double) weight * rawLength;
        }
    }

    IndexWrites(Catalog.Relation index) {
        this.index = index;
    }

    void add(After cause, long bytes) {
        records++;
        plainBytes.merge(cause, bytes, Long::sum);
    }

    public long records() {
        return records;
    }

    /** Without images. */
    public long plainBytes(After... causes) {
        return Arrays.stream(causes)
                .mapToLong(cause -> plainBytes.getOrDefault(cause, 0L))
                .sum();
    }

    /** The uncompressed bytes of the images that go if this share of the staying updates turns HOT: all entries on the page must go. */
    public double imageBytesWithout(double share) {
        return IntStream.rangeClosed(1, MOST_COUNTED)
                .mapToDouble(entries -> imageBytesByEntries[entries] * Math.pow(share, entries))
                .sum();
    }
}
