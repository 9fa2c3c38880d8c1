package pagedyno.input.wal;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Failure;
import pagedyno.kernel.page.Pages;

/**
 * Turns WAL pages into checked records. WAL has no end mark, so damage and the end look alike: after any fault this
 * searches on, and reports a loss only once a sound record follows.
 */
final class RecordScanner {
    private static final int MAX_RECORD = 1020 << 20;

    /** All block data of any record fits. Main data beyond it is checked and dropped, so no length causes an allocation. */
    private static final int KEPT = 3 << 20;

    private final WalFormat format;
    private final Consumer<WalRecord> records;
    private final Consumer<WalProblem> problems;
    private final WalRecord record;
    private final CRC32C crc = new CRC32C();
    private final byte[] joined = new byte[KEPT];
    private final byte[] earlierPage = new byte[Pages.SIZE];
    private String file = "";
    private long nextPage;
    private long paddedUntil;
    private long lastRecord;
    private long lastEnd;
    private long soundPages;
    private long wrongCrcs;
    private boolean skippedBytes;
    private @Nullable Loss loss;

    // The record that is being joined from several pages.
    private String joinedFile = file;
    private long joinedAt;
    private int joinedLength;
    private int missing;

    private record Loss(String kind, String file, long from, String reason) {}

    RecordScanner(WalFormat format, Consumer<WalRecord> records, Consumer<WalProblem> problems) {
        this.format = format;
        this.records = records;
        this.problems = problems;
        this.record = new WalRecord(format.version());
    }

    void page(String source, long address, byte[] bytes, int base) {
        if (address < paddedUntil) {
            return;
        }
        if (nextPage != 0 && address != Math.max(nextPage, paddedUntil)) {
            long from = Math.max(nextPage, paddedUntil);
            abandon("gap", "the WAL that follows this file is missing");
            lose("gap", file, from, "the WAL that follows this file is missing");
        }
        file = source;
        nextPage = address + Pages.SIZE;
        int info = u16At(bytes, base + WalFormat.INFO_AT);
        if (u16At(bytes, base) != format.magic()
                || info > 0xF
                || longAt(bytes, base + WalFormat.ADDRESS_AT) != address) {
            abandon("damage", "no valid page follows");
            lose("damage", file, address, "no valid page follows");
            return;
        }
        soundPages++;
        int at = format.headerSize(address);
        long remaining = (info & WalFormat.CONTINUES) == 0
                ? 0
                : Integer.toUnsignedLong(intAt(bytes, base + WalFormat.REMAINING_AT));
        if (missing > 0 && (info & format.overwrites()) != 0) {
            // A crash lost the record's tail, and the server wrote on from here.
            missing = 0;
            skippedBytes = true;
        }
        while (missing > 0 && missing != remaining) {
            searchAgain("damage", "a record does not go on on the next page");
        }
        int tail = (int) Math.min(remaining, Pages.SIZE - at);
        if (missing > 0) {
            join(bytes, base + at, tail);
            if (missing == 0) {
                var _ = accept(joinedFile, joinedAt, joined, 0, joinedLength, address + at + tail);
            }
        } else if (remaining > 0 && lastRecord != 0) {
            lose("damage", file, address, "a page goes on with a record that never began");
            // Its length may be what is damaged.
            tail = 0;
        }
        scan(bytes, base, address, at + Pages.align(tail));
    }

    private void scan(byte[] bytes, int base, long address, int from) {
        for (int at = from; at < Pages.SIZE && address >= paddedUntil; ) {
            int length = intAt(bytes, base + at);
            int room = Pages.SIZE - at;
            int step = Long.BYTES;
            if (length < WalRecord.HEADER || length > MAX_RECORD) {
                String reason = length == 0 ? "no record follows" : "a record has an impossible length";
                lose("damage", file, address + at, reason);
            } else if (room >= WalRecord.HEADER && !canFollow(address + at, bytes, base + at)) {
                lose("damage", file, address + at, "a record does not link to the one before");
            } else if (length > room) {
                joinedFile = file;
                joinedAt = address + at;
                joinedLength = length;
                missing = length;
                crc.reset();
                join(bytes, base + at, room);
                return;
            } else {
                crc.reset();
                crc.update(bytes, base + at + WalRecord.HEADER, length - WalRecord.HEADER);
                step = accept(file, address + at, bytes, base + at, length, address + at + length)
                        ? Pages.align(length)
                        : step;
            }
            at += step;
        }
    }

    private boolean canFollow(long lsn, byte[] bytes, int offset) {
        long previous = longAt(bytes, offset + WalRecord.PREVIOUS_AT);
        return previous >= lastRecord && previous < lsn && WalRecord.hasKnownManager(bytes, offset);
    }

    private void join(byte[] bytes, int from, int count) {
        int filled = joinedLength - missing;
        int header = Math.clamp(WalRecord.HEADER - filled, 0, count);
        crc.update(bytes, from + header, count - header);
        if (filled < KEPT) {
            System.arraycopy(bytes, from, joined, filled, Math.min(count, KEPT - filled));
        }
        missing -= count;
    }

    /** The CRC covers the body first, which the caller has added, and then the header. */
    private boolean accept(String source, long lsn, byte[] bytes, int offset, int length, long end) {
        crc.update(bytes, offset, WalRecord.CRC_AT);
        if ((int) crc.getValue() != intAt(bytes, offset + WalRecord.CRC_AT)) {
            wrongCrcs++;
            lose("damage", source, lsn, "a record fails its CRC");
            return false;
        }
        boolean wellFormed = record.parse(bytes, offset, length, Math.min(length, KEPT));
        if (record.hasOtherPageSize(wellFormed)) {
            throw new Failure(source + ": this WAL is of a server whose data pages are not of 8 KB, and is not read");
        }
        if (!wellFormed || !canFollow(lsn, bytes, offset)) {
            lose("damage", source, lsn, "a record is malformed");
            return false;
        }
        boolean linked = lastRecord != 0 && longAt(bytes, offset + WalRecord.PREVIOUS_AT) == lastRecord;
        if (!linked && lastRecord != 0) {
            lose("gap", source, lastEnd, "a record does not link to the one before");
        }
        if (loss != null && !linked) {
            problems.accept(
                    new WalProblem(loss.kind, loss.file, WalFormat.lsn(loss.from), WalFormat.lsn(lsn), loss.reason));
        }
        record.place(
                lsn,
                !linked
                        ? WalRecord.Link.NONE
                        : skippedBytes || loss != null ? WalRecord.Link.AFTER_DEAD_BYTES : WalRecord.Link.DIRECT);
        loss = null;
        skippedBytes = false;
        lastRecord = lsn;
        lastEnd = end;
        if (record.isSwitch()) {
            paddedUntil = format.nextSegment(end);
        }
        records.accept(record);
        return true;
    }

    private void abandon(String kind, String reason) {
        while (missing > 0) {
            searchAgain(kind, reason);
        }
    }

    /** Gives up the record being joined. Where no second page has borne its length out, sound records may lie within it. */
    private void searchAgain(String kind, String reason) {
        int at = (int) (joinedAt % Pages.SIZE);
        boolean onePage = joinedLength - missing == Pages.SIZE - at;
        missing = 0;
        lose(kind, joinedFile, joinedAt, reason);
        if (onePage) {
            System.arraycopy(joined, 0, earlierPage, at, Pages.SIZE - at);
            scan(earlierPage, 0, joinedAt - at, at + Long.BYTES);
        }
    }

    private void lose(String kind, String source, long from, String reason) {
        if (loss == null) {
            loss = new Loss(kind, source, from, reason);
        }
    }

    long soundPages() {
        return soundPages;
    }

    /** Returns a sentence on where and why the WAL ends, and refuses WAL without a sound record. */
    String finish(String firstFile) {
        abandon("gap", "a record goes on beyond the last file");
        if (lastRecord == 0) {
            throw new Failure(firstFile
                    + (wrongCrcs > 0
                            ? ": every record fails its CRC: this is damaged WAL, or a vendor's own format"
                            : ": no whole WAL record starts here" + (loss == null ? "" : ": " + loss.reason)));
        }
        return "The WAL ends at " + WalFormat.lsn(lastEnd)
                + (loss == null
                        ? ""
                        : ", in " + loss.file.substring(loss.file.lastIndexOf('/') + 1) + ", where " + loss.reason)
                + ".";
    }
}
