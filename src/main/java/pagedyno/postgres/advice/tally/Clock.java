package pagedyno.postgres.advice.tally;

import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import pagedyno.input.wal.WalRecord;
import pagedyno.postgres.advice.answer.WalAnswer;

/** What the commits' times say: how long the WAL took, and how it spreads over that time. */
public final class Clock {

    private static final int STEPS = 200;

    private final double[] walBytes = new double[STEPS];
    private final double[] imageBytes = new double[STEPS];
    private long stepMicros = 1000;
    private long start;
    private long last;

    /** The totals at the last commit, and whether it lies before a gap. */
    private long recordsSeen;

    private long imageBytesSeen;
    private long imagesSeen;
    private boolean broken = true;

    /** The stretches from one commit to the next, summed. */
    private long datedMicros;

    private long datedBytes;
    private long datedImages;

    /** The total includes this record, if it counts. */
    public void add(WalRecord record, Breakdown.Tally total) {
        broken |= record.link() == WalRecord.Link.NONE;
        long commit = record.commitMicros();
        if (commit <= 0) {
            return;
        }
        start = start == 0 ? commit : start;
        long now = Math.max(last, commit);
        if (!broken) {
            datedMicros += now - last;
            datedBytes += total.recordBytes - recordsSeen;
            datedImages += total.images - imagesSeen;
        }
        spread(broken ? now : last, now, total);
        last = now;
        broken = false;
    }

    /** Shares out what came since the last commit evenly over the time since then. */
    private void spread(long from, long to, Breakdown.Tally total) {
        while ((to - start) / stepMicros >= STEPS) {
            for (double[] sums : List.of(walBytes, imageBytes)) {
                Arrays.setAll(sums, step -> step < STEPS / 2 ? sums[2 * step] + sums[2 * step + 1] : 0);
            }
            stepMicros *= 2;
        }
        for (int step = (int) ((from - start) / stepMicros); step <= (to - start) / stepMicros; step++) {
            double share = from == to
                    ? 1
                    : (double) (Math.min(to - start, (step + 1) * stepMicros)
                                    - Math.max(from - start, step * stepMicros))
                            / (double) (to - from);
            walBytes[step] += share * (double) (total.recordBytes - recordsSeen);
            imageBytes[step] += share * (double) (total.imageBytes - imageBytesSeen);
        }
        recordsSeen = total.recordBytes;
        imageBytesSeen = total.imageBytes;
        imagesSeen = total.images;
    }

    /** NaN where no two commits lie apart. */
    public double seconds() {
        return datedMicros > 0 ? (double) datedMicros / 1e6 : Double.NaN;
    }

    /** Images and time come from the same stretches. It is NaN where those hold under half of the WAL, as beside one long transaction. */
    public double imagesPerSecond(Breakdown.Tally total) {
        return 2 * datedBytes >= total.recordBytes ? (double) datedImages / seconds() : Double.NaN;
    }

    /** The steps are scaled from record bytes to WAL bytes. */
    public List<WalAnswer.Step> steps(Breakdown.Tally total, long allWalBytes) {
        if (start == 0) {
            return List.of();
        }
        spread(last, last, total);
        return IntStream.rangeClosed(0, (int) ((last - start) / stepMicros))
                .mapToObj(step -> new WalAnswer.Step(
                        WalRecord.EPOCH
                                .plus(start + step * stepMicros, ChronoUnit.MICROS)
                                .toString(),
                        (double) stepMicros / 1e6,
                        Math.round(walBytes[step] * (double) allWalBytes / (double) total.recordBytes),
                        Math.round(imageBytes[step])))
                .toList();
    }
}
