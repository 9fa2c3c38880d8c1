package pagedyno.postgres.advice.recompress;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Sizes;
import pagedyno.input.corpus.Block;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalLayout;
import pagedyno.kernel.page.Pages;

/**
 * The WAL that one candidate would have written. Each record is guessed to shrink as the last ones of its stratum did.
 * A sampled record then corrects the sum by its guess's error, times the records that it stands for. So the sum is
 * unbiased whatever the guesses are, and exact where all are sampled.
 */
final class Prediction {
    /** By how much the past counts less with each record. */
    private static final double GUESS_MEMORY = 0.9;

    private static final double ERROR_MEMORY = 0.998;

    final Candidate candidate;
    final WalLayout layout;
    final Map<String, Sizes> kinds = new TreeMap<>();
    private final double[] rawByStratum = new double[Sampling.STRATA];
    private final double[] savedByStratum = new double[Sampling.STRATA];
    private double saved;

    /** What the holes' lengths take of the saving. */
    private double headerBytes;

    /** How much less padding lies between the records. */
    private double paddingBytes;

    private double variance;
    private long chanceRecords;
    private double recentSquares;
    private double recentRecords;

    Prediction(Candidate candidate, WalFormat format) {
        this.candidate = candidate;
        layout = new WalLayout(format);
    }

    private double guess(Batch.Imaged record) {
        if (record.method() == candidate.setting()) {
            return record.savedNow();
        }
        return record.raw() * savedByStratum[record.stratum()] / Math.max(1, rawByStratum[record.stratum()]);
    }

    /** Adds a record outside the sample. Like the next, it returns what the record saves. */
    int add(Batch.Imaged record) {
        double guess = guess(record);
        saved += guess;
        return (int) guess;
    }

    int add(Batch.Imaged record, int plainLength, List<Block> pages, int[] stored, int bytesSaved) {
        double weight = record.weight();
        double guess = guess(record);
        double error = bytesSaved - guess;
        saved += weight == 1 ? bytesSaved : guess + weight * error;
        variance += weight * (weight - 1) * error * error;
        chanceRecords += weight > 1 ? 1 : 0;
        recentSquares = ERROR_MEMORY * recentSquares + (rawByStratum[record.stratum()] == 0 ? 0 : error * error);
        recentRecords = ERROR_MEMORY * recentRecords + 1;
        rawByStratum[record.stratum()] = GUESS_MEMORY * rawByStratum[record.stratum()] + record.raw();
        savedByStratum[record.stratum()] = GUESS_MEMORY * savedByStratum[record.stratum()] + bytesSaved;
        int fewer = 0;
        for (int i = 0; i < stored.length; i++) {
            fewer += pages.get(i).bytes().length - stored[i];
            kinds.merge(pages.get(i).kind(), Sizes.of(1, pages.get(i).bytes().length, stored[i]), Sizes::plus);
        }
        paddingBytes += weight * (Pages.align(plainLength) - Pages.align(plainLength - bytesSaved) - bytesSaved);
        headerBytes += weight * (fewer - bytesSaved);
        return bytesSaved;
    }

    /** In record bytes, against uncompressed images. */
    long savedBytes() {
        return Math.round(saved);
    }

    double savedWithPadding() {
        return saved + paddingBytes;
    }

    long savedImageBytes() {
        return Math.round(saved + headerBytes);
    }

    double variance() {
        return variance;
    }

    /** The mean squared error of the last guesses. */
    double recentError() {
        return recentSquares / Math.max(1, recentRecords);
    }

    /** Half the width of the saving's 95% interval; null where the sample is too small to give one. */
    @Nullable
    Long margin() {
        return chanceRecords < 2
                ? null
                : Math.round(Math.sqrt(variance)
                        * TDistribution.of((double) (chanceRecords - 1))
                                .inverseSurvivalProbability(Intervals.ALPHA / 2));
    }
}
