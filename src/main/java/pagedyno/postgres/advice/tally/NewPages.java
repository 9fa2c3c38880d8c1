package pagedyno.postgres.advice.tally;

import pagedyno.kernel.page.Pages;

/** What a lower fillfactor would have done. It gives room only on pages that are filled later, so only those that this WAL filled count. */
public final class NewPages {
    public static final int STEP = 5;

    private final int fillfactor;

    /** By a fillfactor over its step: how many of the updates that left such a page would have stayed. */
    private final double[] staying = new double[100 / STEP + 1];

    /** One of them, with the updates that had to leave it. */
    static final class Page {
        private final NewPages owner;
        private int leavers;
        private int sized;
        private long bytes;

        Page(NewPages owner) {
            this.owner = owner;
        }

        /** The length is 0 where the record does not show it. */
        void addLeaver(int tupleLength) {
            leavers++;
            sized += tupleLength > 0 ? 1 : 0;
            bytes += tupleLength;
        }

        /** With fewer rows on it, fewer would have left. They get the room that is gained, and none that pruning would free. */
        void settle(long weight) {
            for (int lower = STEP; lower < owner.fillfactor && sized > 0; lower += STEP) {
                double fitting = Math.floor(Pages.SIZE * (owner.fillfactor - lower) / 100.0 * sized / (double) bytes);
                owner.staying[lower / STEP] += (double) weight * Math.min(leavers, fitting * owner.fillfactor / lower);
            }
        }
    }

    NewPages(int fillfactor) {
        this.fillfactor = fillfactor;
    }

    public int fillfactor() {
        return fillfactor;
    }

    public double stayingAt(int lower) {
        return staying[lower / STEP];
    }
}
