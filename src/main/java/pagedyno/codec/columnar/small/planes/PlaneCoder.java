package pagedyno.codec.columnar.small.planes;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.util.Arrays;
import pagedyno.codec.columnar.small.entropy.Cursor;
import pagedyno.kernel.bytes.BitMoves;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.ByteMoves;
import pagedyno.kernel.bytes.Lanes;
import pagedyno.kernel.page.Pages;

/**
 * Codes a column of words as eight planes: each holds one byte of every word.
 *
 * <pre>
 * column    | u8 which planes vary | those planes |     the byte of every other plane goes to the tail
 * plane     | u8 mode | u8 common | u8 start, if DELTA | u8 bits | if SPARSE: bitmap of groups, their masks | values |
 *           | u8 TEXT |                                 its bytes go to the tail
 * </pre>
 *
 * A residue is a byte XOR {@code common} or, with DELTA, the zigzag of its step from the last byte less {@code common}.
 * The values hold only those bits of a residue that {@code bits} names; with SPARSE, only of residues that are not 0.
 */
final class PlaneCoder {
    /** A head can hold this many line pointers. */
    static final int MAX_WORDS = Pages.SIZE / 4;

    private static final int DELTA = 1;
    private static final int SPARSE = 2;
    private static final int TEXT = 4;
    private static final int GROUP = Long.BYTES;

    /** The words; after transposing, plane k of group g is at 8g + k. */
    final long[] column = new long[MAX_WORDS + GROUP];

    private final BitMoves moves = BitMoves.of(0);
    private final long[] plain = new long[MAX_WORDS / GROUP + 1];
    private final long[] steps = new long[plain.length];
    private final byte[] values = new byte[MAX_WORDS + 2 * GROUP];
    private int count;
    private int groups;
    private long lastLanes;
    private int misfits;

    // What the last call of cost found.
    private int bits;
    private int changes;
    private boolean sparse;

    private void size(int words) {
        count = words;
        groups = Math.ceilDiv(words, GROUP);
        lastLanes = -1L >>> (-words * Byte.SIZE);
    }

    /** Returns how many planes hardly shrank, though they look like text or misaligned fields, which LZ handles better. */
    int encode(int words, Cursor out, Cursor tail) {
        size(words);
        long first = column[0];
        long varying = 0;
        for (int i = 0; i < words; i++) {
            varying |= column[i] ^ first;
        }
        int planes = ByteMoves.tops(Lanes.nonZero(varying));
        out.put(planes);
        putLong(tail.bytes, tail.at, ByteMoves.pack(first, ~planes));
        tail.at += GROUP - Integer.bitCount(planes);
        misfits = 0;
        for (int group = 0; planes != 0 && group < groups; group++) {
            Lanes.transpose(column, GROUP * group);
        }
        for (; planes != 0; planes &= planes - 1) {
            encodePlane(Integer.numberOfTrailingZeros(planes), out, tail);
        }
        return misfits;
    }

    private int byteOf(int plane, int index) {
        return (int) (column[(index & -GROUP) + plane] >>> (index * Byte.SIZE)) & 0xFF;
    }

    private int stepOf(int plane, int index) {
        return index == 0 ? 0 : (byteOf(plane, index) - byteOf(plane, index - 1)) & 0xFF;
    }

    /** A value that two of four samples share, or else the fallback. */
    private static int vote(int a, int b, int c, int d, int fallback) {
        return a == b || a == c || a == d ? a : b == c || b == d ? b : c == d ? c : fallback;
    }

    private void encodePlane(int plane, Cursor out, Cursor tail) {
        int a = count >> 3;
        int b = (3 * count) >> 3;
        int c = (5 * count) >> 3;
        int d = (7 * count) >> 3;
        int common = vote(byteOf(plane, a), byteOf(plane, b), byteOf(plane, c), byteOf(plane, d), 0);
        int commonStep = vote(stepOf(plane, a), stepOf(plane, b), stepOf(plane, c), stepOf(plane, d), 0);
        int start = (byteOf(plane, 0) - commonStep) & 0xFF;
        long last = start;
        int letters = 0;
        for (int group = 0; group < groups; group++) {
            long bytes = column[GROUP * group + plane];
            plain[group] = bytes ^ Lanes.broadcast(common);
            steps[group] =
                    Lanes.zigzag(Lanes.subtract(Lanes.subtract(bytes, bytes << 8 | last), Lanes.broadcast(commonStep)));
            last = bytes >>> 56;
            letters += Lanes.printable(bytes & (group == groups - 1 ? lastLanes : -1));
        }
        int stepsCost = cost(steps) + 1;
        int cost = cost(plain);
        boolean isText = 8 * letters >= 7 * count;
        boolean isSkewed = 8 * changes < 7 * count;
        int mode = stepsCost < cost ? DELTA : 0;
        cost = mode == DELTA ? cost(steps) : cost;
        misfits += 16 * cost > 11 * count && (isText || isSkewed) ? 1 : 0;
        if (isText && 8 * cost > 5 * count) {
            out.put(TEXT);
            for (int group = 0; group < groups; group++) {
                putLong(tail.bytes, tail.at + GROUP * group, column[GROUP * group + plane]);
            }
            tail.at += count;
            return;
        }
        out.put(mode | (sparse ? SPARSE : 0));
        out.put(mode == DELTA ? commonStep : common);
        if (mode == DELTA) {
            out.put(start);
        }
        out.put(bits);
        write(mode == DELTA ? steps : plain, out);
    }

    private int cost(long[] residues) {
        residues[groups - 1] &= lastLanes;
        long union = 0;
        int changed = 0;
        int changedGroups = 0;
        for (int group = 0; group < groups; group++) {
            long word = residues[group];
            union |= word;
            changed += Long.bitCount(Lanes.nonZero(word));
            changedGroups += Bits.nonZero(word);
        }
        bits = Lanes.union(union);
        changes = changed;
        int dense = packedSize(count, bits);
        int thin = Math.ceilDiv(groups, GROUP) + changedGroups + packedSize(changed, bits);
        sparse = thin < dense;
        return Math.min(thin, dense);
    }

    private static int packedSize(int residues, int bits) {
        return (residues * Integer.bitCount(bits) + 7) >> 3;
    }

    private void write(long[] residues, Cursor out) {
        byte[] packed = out.bytes;
        int kept = count;
        if (sparse) {
            int bitmap = out.at;
            int at = bitmap + Math.ceilDiv(groups, GROUP);
            int seen = 0;
            kept = 0;
            for (int group = 0; group < groups; group++) {
                long tops = Lanes.nonZero(residues[group]);
                int changed = Bits.nonZero(tops);
                seen = (group % GROUP == 0 ? 0 : seen) | changed << (group % GROUP);
                packed[bitmap + group / GROUP] = (byte) seen;
                int mask = ByteMoves.tops(tops);
                packed[at] = (byte) mask;
                at += changed;
                putLong(values, kept, ByteMoves.pack(residues[group], mask));
                kept += Long.bitCount(tops);
            }
            putLong(values, kept, 0);
            for (int group = 0; GROUP * group < kept; group++) {
                residues[group] = longAt(values, GROUP * group);
            }
            out.at = at;
        }
        moves.plan(0, Lanes.broadcast(bits));
        for (int group = 0, at = out.at, width = Integer.bitCount(bits); GROUP * group < kept; group++, at += width) {
            putLong(packed, at, moves.compress(residues[group], 0));
        }
        out.at += packedSize(kept, bits);
    }

    void decode(int words, Cursor in, Cursor tail) {
        size(words);
        int planes = in.get();
        long constants = ByteMoves.spread(longAt(tail.bytes, tail.at), ~planes);
        tail.at += GROUP - Integer.bitCount(planes);
        Arrays.fill(column, 0, GROUP * groups, planes == 0 ? constants : 0);
        for (int plane = 0; planes != 0 && plane < GROUP; plane++) {
            if ((planes >>> plane & 1) != 0) {
                decodePlane(plane, in, tail);
            } else {
                long constant = Lanes.broadcast((int) (constants >>> (plane * Byte.SIZE)));
                for (int group = 0; group < groups; group++) {
                    column[GROUP * group + plane] = constant;
                }
            }
            in.check();
            tail.check();
        }
        tail.check();
        for (int group = 0; planes != 0 && group < groups; group++) {
            Lanes.transpose(column, GROUP * group);
        }
    }

    private void decodePlane(int plane, Cursor in, Cursor tail) {
        int mode = in.get();
        if (mode >= TEXT) {
            in.require(mode == TEXT);
            for (int group = 0; group < groups; group++) {
                column[GROUP * group + plane] = longAt(tail.bytes, tail.at + GROUP * group);
            }
            tail.at += count;
            return;
        }
        long common = Lanes.broadcast(in.get());
        int start = (mode & DELTA) == 0 ? 0 : in.get();
        read(in.get(), (mode & SPARSE) != 0, in);
        if ((mode & DELTA) == 0) {
            for (int group = 0; group < groups; group++) {
                column[GROUP * group + plane] = plain[group] ^ common;
            }
            return;
        }
        for (int group = 0; group < groups; group++) {
            long sums = Lanes.runningSums(Lanes.add(Lanes.unzigzag(plain[group]), common));
            column[GROUP * group + plane] = Lanes.add(sums, Lanes.broadcast(start));
            start += (int) (sums >>> 56);
        }
    }

    private void read(int usedBits, boolean thin, Cursor in) {
        byte[] packed = in.bytes;
        moves.plan(0, Lanes.broadcast(usedBits));
        int width = Integer.bitCount(usedBits);
        if (!thin) {
            for (int group = 0, at = in.at; group < groups; group++, at += width) {
                plain[group] = moves.expand(longAt(packed, at), 0);
            }
            in.at += packedSize(count, usedBits);
            return;
        }
        int bitmap = in.at;
        int at = bitmap + Math.ceilDiv(groups, GROUP);
        for (int group = 0; group < groups; group++) {
            int changed = packed[bitmap + group / GROUP] >>> (group % GROUP) & 1;
            plain[group] = packed[at] & 0xFF & -changed;
            at += changed;
        }
        int bit = at * Byte.SIZE;
        for (int group = 0; group < groups; group++) {
            int mask = (int) plain[group];
            // Two shifts, since a whole word of values may start within a byte.
            long window =
                    longAt(packed, bit >>> 3) >>> (bit & 7) | (long) packed[(bit >>> 3) + 8] << 1 << (63 - (bit & 7));
            plain[group] = ByteMoves.spread(moves.expand(window, 0), mask);
            bit += width * Integer.bitCount(mask);
        }
        in.at = (bit + 7) >>> 3;
    }
}
