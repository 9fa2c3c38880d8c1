package pagedyno.postgres.advice.recompress;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.input.wal.BlockReference;

/** Some images that a lever would do away with, and what each setting saves on those of them that were recompressed. */
public final class ImageSums {
    /** Stands in for a setting: the images as they are stored now. */
    public static final String AS_WRITTEN = "as written";

    public long images;

    /** The record bytes that would go with them, were they uncompressed. */
    public long bytes;

    public long rawBytes;
    private long savedNow;
    private double sampledRawBytes;
    private final Map<String, Double> saved = new HashMap<>(2);

    /** Recompressing runs behind the reading, so its results may come after these sums were merged into others. */
    private @Nullable ImageSums mergedInto;

    public void add(int goingBytes, BlockReference imaged) {
        images++;
        bytes += goingBytes;
        rawBytes += imaged.rawLength();
        savedNow += imaged.bytesSaved();
    }

    void credit(double weight, int raw, Map<String, Integer> savedBySetting) {
        ImageSums sums = this;
        while (sums.mergedInto != null) {
            sums = sums.mergedInto;
        }
        sums.sampledRawBytes += weight * raw;
        Map<String, Double> totals = sums.saved;
        savedBySetting.forEach((setting, more) -> totals.merge(setting, weight * more, Double::sum));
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
        savedNow += other.savedNow;
        sampledRawBytes += other.sampledRawBytes;
        other.saved.forEach((setting, more) -> saved.merge(setting, more, Double::sum));
        return this;
    }

    /** The share of their bytes that a setting saves; {@code usual} where none of them was recompressed. */
    public double savedShare(String setting, double usual) {
        if (setting.equals(AS_WRITTEN)) {
            return (double) savedNow / (double) Math.max(1, rawBytes);
        }
        return sampledRawBytes == 0 ? usual : saved.getOrDefault(setting, 0.0) / sampledRawBytes;
    }

    public double bytesUnder(String setting, double usualShare) {
        return (double) bytes - savedShare(setting, usualShare) * (double) rawBytes;
    }
}
