package pagedyno.postgres.advice.recompress;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some images that a lever would do away with, and what each setting saves on those of them that were recompressed. */
public final class ImageSums {
    public long images;

    /** The record bytes that would go with them, were they uncompressed. */
    public long bytes;

    public long rawBytes;
    private long sampledRawBytes;
    private final Map<String, Long> saved = new HashMap<>(2);

    /** Recompressing runs behind the reading, so its results may come after these sums were merged into others. */
    private @Nullable ImageSums mergedInto;

    public void add(int goingBytes, int raw) {
        images++;
        bytes += goingBytes;
        rawBytes += raw;
    }

    void credit(int raw, Map<String, Integer> savedBySetting) {
        ImageSums sums = this;
        while (sums.mergedInto != null) {
            sums = sums.mergedInto;
        }
        sums.sampledRawBytes += raw;
        Map<String, Long> totals = sums.saved;
        savedBySetting.forEach((setting, more) -> totals.merge(setting, (long) more, Long::sum));
    }

    /** Takes the other's place. */
    public void absorb(ImageSums other) {
        plus(other);
        other.mergedInto = this;
    }

    public ImageSums plus(ImageSums other) {
        images += other.images;
        bytes += other.bytes;
        rawBytes += other.rawBytes;
        sampledRawBytes += other.sampledRawBytes;
        other.saved.forEach((setting, more) -> saved.merge(setting, more, Long::sum));
        return this;
    }

    /** The share of their bytes that a setting saves; {@code usual} where none of them was recompressed. */
    public double savedShare(String setting, double usual) {
        return sampledRawBytes == 0 ? usual : (double) saved.getOrDefault(setting, 0L) / (double) sampledRawBytes;
    }

    public double bytesUnder(String setting, double usualShare) {
        return (double) bytes - savedShare(setting, usualShare) * (double) rawBytes;
    }
}
