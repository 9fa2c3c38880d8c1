package pagedyno.hot;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.PrefixDelta;
import pagedyno.delta.TupleBody;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;

/** Adds up the WAL that PostgreSQL 18 would write from a checkpoint on, uncompressed, by its record layouts. */
final class WalModel implements Journal {
    /** The record header, one block reference, and the main data's header. */
    private static final int RECORD = 24 + 20 + 2;

    private static final int FURTHER_BLOCK = 8;
    private static final int IMAGE_HEADER = 5;
    private static final int TUPLE_HEADER = 5;
    private static final int LOCK = 8;
    private static final int UPDATE = 14;
    private static final int PRUNE = 6;
    private static final int INDEX_INSERT = 2;
    private static final int SPLIT = 10;
    private static final int HIGH_KEY = 16;
    private static final int INDEX_DELETE = 9;
    private static final int COMMIT_RECORD = 34;

    private final Set<byte[]> logged = Collections.newSetFromMap(new IdentityHashMap<>());
    private final DeltaCodec prefix = new PrefixDelta();
    private final byte[] delta = new byte[DeltaCodec.maxEncodedLength(TupleBody.MAX_LENGTH)];
    private long bytes;

    /** With the header of each WAL page. */
    long bytes() {
        return bytes * Pages.SIZE / (Pages.SIZE - 24);
    }

    @Override
    public void created(byte[] page) {
        logged.add(page);
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A page is its array.
    public void updated(byte[] oldPage, int oldItem, byte[] newPage, int newItem) {
        TupleBody updated = TupleBody.of(Tuples.copy(newPage, newItem).orElseThrow());
        if (oldPage == newPage) {
            int length = prefix.encode(
                    TupleBody.of(Tuples.copy(oldPage, oldItem).orElseThrow()), updated, delta, 0, updated.length());
            record(newPage, UPDATE, TUPLE_HEADER + (length == DeltaCodec.REFUSED ? updated.length() : length));
        } else {
            // The old version is locked while room is found elsewhere.
            record(oldPage, LOCK, 0);
            record(newPage, FURTHER_BLOCK + UPDATE, TUPLE_HEADER + updated.length());
        }
    }

    @Override
    public void pruned(byte[] page, int redirected, int dead, int unused) {
        record(page, PRUNE, list(redirected, 4) + list(dead, 2) + list(unused, 2));
    }

    private static int list(int count, int size) {
        return count == 0 ? 0 : 2 + count * size;
    }

    @Override
    public void indexed(byte[] page, int itemSize) {
        record(page, INDEX_INSERT, itemSize);
    }

    @Override
    public void split(byte[] left, byte[] right) {
        created(right);
        record(left, 2 * FURTHER_BLOCK + SPLIT + Pages.special(right) - Pages.upper(right), HIGH_KEY);
    }

    @Override
    public void deleted(byte[] page, int items) {
        record(page, INDEX_DELETE, 2 * items);
    }

    @Override
    public void committed() {
        bytes += Pages.align(COMMIT_RECORD);
    }

    /** A page's first change logs its image, in place of the block's data. */
    private void record(byte[] page, int mainData, int blockData) {
        bytes += Pages.align(RECORD
                + mainData
                + (logged.add(page) ? IMAGE_HEADER + Pages.SIZE - Pages.holeLength(page) : blockData));
    }
}
