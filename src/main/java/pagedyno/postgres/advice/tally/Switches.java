package pagedyno.postgres.advice.tally;

import pagedyno.input.wal.WalRecord;

/** The segments that the server left before they were full, and how far apart in time. */
public final class Switches {
    private long count;
    private long dated;
    private double firstSeconds;
    private double lastSeconds;
    private boolean open;

    /** A switch counts once a record follows its padding. It has no time of its own, and gets that of the last commit. */
    public void see(WalRecord record, Checkpoints clock) {
        count += open ? 1 : 0;
        open = record.isSwitch();
        if (open && !Double.isNaN(clock.now())) {
            firstSeconds = dated++ == 0 ? clock.now() : firstSeconds;
            lastSeconds = clock.now();
        }
    }

    public long count() {
        return count;
    }

    /** NaN where the commits do not show it. */
    public double meanSeconds() {
        return dated < 2 ? Double.NaN : (lastSeconds - firstSeconds) / (double) (dated - 1);
    }
}
