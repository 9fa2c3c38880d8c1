package pagedyno.postgres.advice.recompress;

import java.util.List;
import java.util.SplittableRandom;
import pagedyno.input.wal.BlockReference;
import pagedyno.kernel.bytes.Bits;

/** Draws the records whose images are recompressed: a fixed share, or as many as a margin of 0.5% needs. It is seeded. */
public final class Sampling {
    /** In place of a share. */
    public static final double AS_NEEDED = 0;

    static final int STRATA = 1 << 10;

    /** The standard error that is aimed at, over the predicted bytes. Twice this leaves some room below 0.5%. */
    private static final double AIM = 0.0019;

    /** A small input stays exact. */
    private static final int EXACT_IMAGES = 4096;

    /** The first records of a stratum are always taken, since they make its guess. */
    private static final int FIRST_OF_A_STRATUM = 2;

    /** Rare pages must still have their chance. */
    private static final double MOST_WEIGHT = 200;

    /** No sampled image stands for more bytes than so many times the error that is allowed. */
    private static final double MOST_ERRORS = 1.5;

    private final SplittableRandom random = new SplittableRandom(2014);
    private final int[] taken = new int[STRATA];
    private final double share;
    private double weight;
    private long images;
    private long sampledImages;

    Sampling(double share) {
        this.share = share;
        weight = share == AS_NEEDED ? 1 : 1 / share;
    }

    static int stratum(BlockReference first) {
        return (int) ((((long) first.file() << 8 | (long) first.fork() << 4 | first.rawLength() >> 11) * Bits.GOLDEN)
                >>> 54);
    }

    /** Returns how many records this one stands for, or 0 if it is left out. */
    double draw(int stratum, int imagesInRecord) {
        double own = taken[stratum] < FIRST_OF_A_STRATUM ? 1 : weight;
        images += imagesInRecord;
        if (own * random.nextDouble() >= 1) {
            return 0;
        }
        taken[stratum]++;
        sampledImages += imagesInRecord;
        return own;
    }

    /**
     * Thins the sample so that the margin holds wherever the input ends. The variance allowed is {@code (AIM * bytes)^2},
     * and each record adds {@code weight - 1} times its squared error to that which is spent.
     */
    void adjust(List<Prediction> predictions, long recordBytes, long imageBytes, long imagedRecords) {
        if (share != AS_NEEDED || images < EXACT_IMAGES) {
            return;
        }
        boolean hasSettings = predictions.stream().anyMatch(one -> one.candidate.setting() != null);
        weight = MOST_WEIGHT;
        for (Prediction one : predictions) {
            double allowed = Math.pow(AIM * (double) (recordBytes - one.savedBytes()), 2);
            double eachRecord = (one.variance() < allowed ? 2 : 0.3) * allowed / (double) Math.max(1, imagedRecords);
            if (one.candidate.setting() != null || !hasSettings) {
                weight = Math.min(weight, 1 + eachRecord / Math.max(1, one.recentError()));
                // Pages may change at any time, and the guesses are then far off for a while.
                weight = Math.min(
                        weight,
                        1
                                + MOST_ERRORS
                                        * Math.sqrt(allowed)
                                        * (double) imagedRecords
                                        / (double) Math.max(1, imageBytes));
            }
        }
    }

    public boolean isExact() {
        return sampledImages == images;
    }

    /** The share that was asked for, or else that which was taken. */
    public double share() {
        return share != AS_NEEDED ? share : isExact() ? 1 : (double) sampledImages / (double) images;
    }
}
