package pagedyno.postgres.advice.tally;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;

/** Finds the attributes in which two versions of a row differ, byte for byte, as the server does before a HOT update. */
final class TupleChanges {
    private static final int TOAST_POINTER = 18;

    private TupleChanges() {}

    /** Attributes count from 1. It is empty where a tuple does not fit the columns, as after a change of the table. */
    static Optional<BitSet> between(byte[] old, byte[] updated, List<List<Integer>> columns) {
        int[] before = places(old, columns);
        int[] after = places(updated, columns);
        if (before.length == 0 || after.length == 0) {
            return Optional.empty();
        }
        BitSet changed = new BitSet();
        for (int i = 0; i < before.length; i += 2) {
            changed.set(1 + i / 2, !Arrays.equals(old, before[i], before[i + 1], updated, after[i], after[i + 1]));
        }
        return Optional.of(changed);
    }

    /** Where each attribute starts and ends; a null has no bytes. */
    private static int[] places(byte[] tuple, List<List<Integer>> columns) {
        int[] places = new int[2 * columns.size()];
        int attributes = Tuples.attributes(tuple, 0);
        boolean hasNulls = (u16At(tuple, Tuples.INFOMASK_AT) & Tuples.HAS_NULL) != 0;
        int at = tuple[Tuples.HOFF_AT] & 0xFF;
        if (attributes > columns.size() || (hasNulls && Tuples.HEADER + Math.ceilDiv(attributes, 8) > at)) {
            return new int[0];
        }
        for (int i = 0; i < attributes; i++) {
            if (hasNulls && ((tuple[Tuples.HEADER + i / 8] >> (i % 8)) & 1) == 0) {
                continue;
            }
            int length = columns.get(i).getFirst();
            int alignment = columns.get(i).getLast();
            // Padding is zero, and a varlena with a one-byte header has none before it.
            if (length > 0 || (at < tuple.length && tuple[at] == 0)) {
                at = (at + alignment - 1) & -alignment;
            }
            places[2 * i] = at;
            at += length > 0 ? length : varlenaLength(tuple, at);
            places[2 * i + 1] = at;
            if (at > tuple.length) {
                return new int[0];
            }
        }
        return at == tuple.length ? places : new int[0];
    }

    private static int varlenaLength(byte[] tuple, int at) {
        if (at < tuple.length && (tuple[at] & 1) != 0) {
            return tuple[at] == 1 ? TOAST_POINTER : (tuple[at] & 0xFF) >> 1;
        }
        return at + Integer.BYTES <= tuple.length ? intAt(tuple, at) >>> 2 : Pages.SIZE;
    }
}
