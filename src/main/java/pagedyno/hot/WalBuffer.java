package pagedyno.hot;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.util.Arrays;
import java.util.zip.CRC32C;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.PrefixDelta;
import pagedyno.delta.TupleBody;
import pagedyno.kernel.page.Pages;

/**
 * Builds and checksums the records that PostgreSQL 18 would log, uncompressed, in a ring of the size of {@code wal_buffers}.
 * Lengths, images and block data are real. The few bytes of main data, and a block's address, are left blank.
 */
final class WalBuffer {
    private static final int HEADER = 24;
    private static final int PREVIOUS_AT = 8;
    private static final int CRC_AT = 20;

    /** The record header, one block reference, and the main data's header. */
    private static final int RECORD = HEADER + 20 + 2;

    private static final int FURTHER_BLOCK = 8;
    private static final int IMAGE_HEADER = 5;
    private static final int TUPLE_HEADER = 5;
    private static final int LOCK = 8;
    private static final int INSERT = 3;
    private static final int UPDATE = 14;
    private static final int PRUNE = 6;
    private static final int INDEX_INSERT = 2;
    private static final int SPLIT = 10;
    private static final int HIGH_KEY = 16;
    private static final int INDEX_DELETE = 9;
    private static final int COMMIT_RECORD = 34;

    final Activity activity = new Activity();

    private final byte[] ring = new byte[4 << 20];
    private final byte[] delta = new byte[DeltaCodec.maxEncodedLength(TupleBody.MAX_LENGTH)];
    private final DeltaCodec prefix = new PrefixDelta();
    private final CRC32C crc = new CRC32C();
    private int start;
    private int end;
    private long lsn = 1;
    private long redo;

    /** Each page's next change then logs its image. */
    void checkpoint() {
        redo = ++lsn;
    }

    /** Since the checkpoint, with the header of each WAL page. */
    long bytes() {
        return (lsn - redo) * Pages.SIZE / (Pages.SIZE - 24);
    }

    /** A new page needs no image. */
    void created(byte[] page) {
        putLong(page, 0, lsn + 1);
    }

    @SuppressWarnings("ReferenceEquality") // A page is its array.
    void updated(byte[] oldPage, int oldItem, byte[] newPage, int newItem) {
        int before = activity.enter(Activity.Part.WAL);
        TupleBody updated = body(newPage, newItem);
        int length = DeltaCodec.REFUSED;
        if (oldPage == newPage) {
            length = prefix.encode(body(oldPage, oldItem), updated, delta, TUPLE_HEADER, updated.length());
        } else {
            // The old version is locked while room is found elsewhere.
            record(oldPage, LOCK, oldPage, 0, 0);
        }
        int mainData = UPDATE + (oldPage == newPage ? 0 : FURTHER_BLOCK);
        if (length == DeltaCodec.REFUSED) {
            record(newPage, mainData, newPage, updated.offset() - TUPLE_HEADER, TUPLE_HEADER + updated.length());
        } else {
            record(newPage, mainData, delta, 0, TUPLE_HEADER + length);
        }
        activity.resume(before);
    }

    private static TupleBody body(byte[] page, int item) {
        int pointer = Pages.pointer(page, item);
        int at = Pages.offset(pointer) + TupleBody.HEADER;
        return new TupleBody(page, at, Pages.length(pointer) - TupleBody.HEADER, page[at - 1] - TupleBody.HEADER);
    }

    void inserted(byte[] page, int item) {
        TupleBody row = body(page, item);
        record(page, INSERT, page, row.offset() - TUPLE_HEADER, TUPLE_HEADER + row.length());
    }

    /** The line pointers stand in for the lists of their numbers. */
    void pruned(byte[] page, int redirected, int dead, int unused) {
        record(page, PRUNE, page, Pages.HEADER, list(redirected, 4) + list(dead, 2) + list(unused, 2));
    }

    private static int list(int count, int size) {
        return count == 0 ? 0 : 2 + count * size;
    }

    void indexed(byte[] page, int itemSize) {
        record(page, INDEX_INSERT, page, Pages.upper(page), itemSize);
    }

    void split(byte[] left, byte[] right) {
        created(right);
        int before = activity.enter(Activity.Part.WAL);
        begin(RECORD + 2 * FURTHER_BLOCK + SPLIT);
        append(right, Pages.upper(right), Pages.special(right) - Pages.upper(right));
        finish(left, left, Pages.upper(left), HIGH_KEY);
        activity.resume(before);
    }

    void deleted(byte[] page, int items) {
        record(page, INDEX_DELETE, page, Pages.HEADER, 2 * items);
    }

    void committed() {
        int before = activity.enter(Activity.Part.WAL);
        begin(COMMIT_RECORD);
        seal();
        activity.resume(before);
    }

    private void record(byte[] page, int mainData, byte[] data, int from, int length) {
        int before = activity.enter(Activity.Part.WAL);
        begin(RECORD + mainData);
        finish(page, data, from, length);
        activity.resume(before);
    }

    private void begin(int fixedBytes) {
        start = end > ring.length - 3 * Pages.SIZE ? 0 : Pages.align(end);
        end = start + fixedBytes;
        Arrays.fill(ring, start, end, (byte) 0);
    }

    private void append(byte[] data, int from, int length) {
        System.arraycopy(data, from, ring, end, length);
        end += length;
    }

    /** A page's first change logs its image, in place of the block's data. */
    private void finish(byte[] page, byte[] data, int from, int length) {
        if (longAt(page, 0) <= redo) {
            end += IMAGE_HEADER;
            append(page, 0, Pages.lower(page));
            append(page, Pages.upper(page), Pages.SIZE - Pages.upper(page));
        } else {
            append(data, from, length);
        }
        seal();
        putLong(page, 0, lsn);
    }

    /** As on a server, the checksum takes the header last. */
    private void seal() {
        putInt(ring, start, end - start);
        putLong(ring, start + PREVIOUS_AT, lsn);
        crc.reset();
        crc.update(ring, start + HEADER, end - start - HEADER);
        crc.update(ring, start, CRC_AT);
        putInt(ring, start + CRC_AT, (int) crc.getValue());
        lsn += Pages.align(end - start);
    }
}
