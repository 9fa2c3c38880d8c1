package pagedyno.postgres.advice.recompress;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.statistics.distribution.TDistribution;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Sizes;
import pagedyno.input.corpus.Block;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalLayout;

/** The WAL that one candidate would have written. Under sampling, a ratio estimate scales it up. */
public final class Prediction {
    public final WalLayout layout;
    public final Map<String, Sizes> kinds = new TreeMap<>();
    private long storedBytes;
    private long records;
    private long raw;
    private long saved;
    private double rawSquares;
    private double products;
    private double savedSquares;

    Prediction(WalFormat format) {
        layout = new WalLayout(format);
    }

    /** Adds the images of one record. */
    void add(List<Block> pages, int[] stored, int bytesSaved) {
        long bytes = 0;
        for (int i = 0; i < stored.length; i++) {
            bytes += pages.get(i).bytes().length;
            storedBytes += stored[i];
            kinds.merge(pages.get(i).kind(), Sizes.of(1, pages.get(i).bytes().length, stored[i]), Sizes::plus);
        }
        records++;
        raw += bytes;
        saved += bytesSaved;
        rawSquares += (double) bytes * (double) bytes;
        products += (double) bytes * bytesSaved;
        savedSquares += (double) bytesSaved * bytesSaved;
    }

    public long records() {
        return records;
    }

    /** Whether no image was recompressed. */
    public boolean isBlind() {
        return raw == 0;
    }

    /** The share of the images' bytes that was saved so far. */
    public double savedShare() {
        return raw == 0 ? 0 : (double) saved / (double) raw;
    }

    /** These take the uncompressed bytes of all images. They are exact where all were seen. */
    public long imageBytes(long allRaw) {
        return scale(storedBytes, allRaw);
    }

    public long savedBytes(long allRaw) {
        return scale(saved, allRaw);
    }

    /** Half the width of the saving's 95% interval. */
    public long margin(long allRaw) {
        double ratio = (double) saved / (double) raw;
        double residuals = Math.max(0, savedSquares - 2 * ratio * products + ratio * ratio * rawSquares);
        double share = (double) raw / (double) allRaw;
        double error = Math.sqrt((1 - share) * residuals * (double) records / (double) (records - 1)) / share;
        return Math.round(
                error * TDistribution.of((double) (records - 1)).inverseSurvivalProbability(Intervals.ALPHA / 2));
    }

    private long scale(long bytes, long allRaw) {
        return raw == allRaw ? bytes : Math.round((double) bytes * (double) allRaw / (double) raw);
    }
}
