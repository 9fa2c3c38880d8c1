package pagedyno.input.wal;

import pagedyno.kernel.page.Pages;

/** Lays records out as the server does: each on a multiple of 8, between page headers, and with padding after a switch. */
public final class WalLayout {
    private final WalFormat format;
    private long earlierBytes;
    private long start;
    private long lastRecord;
    private long next;
    private long paddedBytes;
    private long lastPadding;

    public WalLayout(WalFormat format) {
        this.format = format;
    }

    /** Goes on at a position, after this many bytes that hold no record. */
    public void restart(long lsn, long deadBytes) {
        earlierBytes += next - start + deadBytes;
        start = lsn;
        next = lsn;
        lastRecord = lsn;
    }

    /** Several records in a row may be added as one, each rounded up to a multiple of 8. */
    public void add(long length, boolean switches) {
        lastRecord = next;
        long end = next;
        long left = (length + 7) & -8;
        for (int room; left > (room = Pages.SIZE - (int) (end & (Pages.SIZE - 1))); left -= room) {
            end += room;
            end += format.headerSize(end);
        }
        end += left;
        paddedBytes += lastPadding;
        lastPadding = switches ? format.nextSegment(end) - end : 0;
        end += lastPadding;
        next = (end & (Pages.SIZE - 1)) == 0 ? end + format.headerSize(end) : end;
    }

    /** Where the next record would start. */
    public long next() {
        return next;
    }

    /** The distance from the first record to the start of the last, without gaps. */
    public long bytes() {
        return earlierBytes + lastRecord - start;
    }

    /** How many of those follow a segment switch. */
    public long paddedBytes() {
        return paddedBytes;
    }
}
