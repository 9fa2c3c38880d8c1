package pagedyno.advice;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Some images that a lever would do away with, and what each setting saves on those of them that were recompressed. */
final class ImageSums {
    long images;

    /** The record bytes that would go with them, were they uncompressed. */
    long bytes;

    long rawBytes;
    private long sampledRawBytes;
    private final Map<String, Long> saved = new HashMap<>(2);

    /** Recompressing runs behind the reading, so its results may come after these sums were merged into others. */
    private @Nullable ImageSums mergedInto;

    void add(int goingBytes, int raw) {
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
    void absorb(ImageSums other) {
        plus(other);
        other.mergedInto = this;
    }

    ImageSums plus(ImageSums other) {
        images += other.images;
        bytes += other.bytes;
        rawBytes += other.rawBytes;
        sampledRawBytes += other.sampledRawBytes;
        other.saved.forEach((setting, more) -> saved.merge(setting, more, Long::sum));
        return this;
    }

    /** The share of their bytes that a setting saves; {@code usual} where none of them was recompressed. */
    double savedShare(String setting, double usual) {
        return sampledRawBytes == 0 ? usual : (double) saved.getOrDefault(setting, 0L) / (double) sampledRawBytes;
    }

    double bytesUnder(String setting, double usualShare) {
        return (double) bytes - savedShare(setting, usualShare) * (double) rawBytes;
    }
}
