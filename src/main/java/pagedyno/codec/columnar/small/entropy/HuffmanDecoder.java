package pagedyno.codec.columnar.small.entropy;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.util.Arrays;

/** Reads what {@link HuffmanEncoder} writes. */
public final class HuffmanDecoder {
    private static final int MAX_BITS = HuffmanEncoder.MAX_BITS;
    private static final int TURN = HuffmanEncoder.TURN;

    /** By the next bits: the symbol above 8 bits of length. */
    private final char[] table = new char[1 << MAX_BITS];

    private final char[] entries = new char[HuffmanEncoder.SYMBOLS];
    private final char[] byLength = new char[HuffmanEncoder.SYMBOLS];
    private final int[] ends = new int[17];

    /** Returns the count. The array must have room for a last turn of every lane, and a word more. */
    public int read(Cursor in, byte[] bytes, int most) {
        int header = in.getTwo();
        int count = header & ~HuffmanEncoder.CODED;
        in.require(count <= most);
        if (header == count) {
            in.get(bytes, 0, count);
        } else {
            readLanes(in, buildTable(in, readLengths(in)), bytes, count);
        }
        return count;
    }

    private int readLengths(Cursor in) {
        int distinct = 0;
        for (int groups = in.getTwo() | in.getTwo() << 16; groups != 0; groups &= groups - 1) {
            int first = Integer.numberOfTrailingZeros(groups) << 3;
            int mask = in.get();
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                entries[distinct & 0xFF] = (char) ((first + bit) << 8);
                distinct += mask >>> bit & 1;
            }
        }
        Arrays.fill(ends, 0);
        for (int i = 0; i < distinct; i++) {
            int length = in.bytes[in.at + (i >> 1)] >>> (4 * (i & 1)) & 15;
            entries[i] |= (char) length;
            ends[length + 1]++;
        }
        in.at += (distinct + 1) >> 1;
        return distinct;
    }

    /** Enters the codes of each length, and doubles the table for the next. Returns the mask of its index. */
    private int buildTable(Cursor in, int distinct) {
        int space = 0;
        for (int length = 0; length < 16; length++) {
            space += ends[length + 1] << (15 - length);
            ends[length + 1] += ends[length];
        }
        in.require(space == 1 << 15 && ends[1] == 0 && ends[MAX_BITS + 1] == distinct);
        for (int i = 0; i < distinct; i++) {
            byLength[ends[entries[i] & 15]++] = entries[i];
        }
        int length = 0;
        for (int i = 0, code = 0; i < distinct; code <<= 1) {
            System.arraycopy(table, 0, table, 1 << length, 1 << length);
            length++;
            for (; i < ends[length]; i++) {
                table[Integer.reverse(code++) >>> (Integer.SIZE - length)] = byLength[i];
            }
        }
        return (1 << length) - 1;
    }

    private void readLanes(Cursor in, int mask, byte[] bytes, int count) {
        byte[] packed = in.bytes;
        int start = in.at + 2 * HuffmanEncoder.LANES;
        int second = start + in.getTwo();
        int third = second + in.getTwo();
        int fourth = third + in.getTwo();
        in.at = in.getTwo() + fourth;
        in.check();
        int a = start << 3;
        int b = second << 3;
        int c = third << 3;
        int d = fourth << 3;
        char[] codes = table;
        int index = mask & (codes.length - 1);
        for (int at = 0; at < count; at += HuffmanEncoder.LANES * TURN) {
            long bitsA = refill(packed, a);
            long bitsB = refill(packed, b);
            long bitsC = refill(packed, c);
            long bitsD = refill(packed, d);
            for (int k = 0; k < TURN; k++) {
                bitsA = next(codes, index, bitsA, bytes, at + k);
                bitsB = next(codes, index, bitsB, bytes, at + TURN + k);
                bitsC = next(codes, index, bitsC, bytes, at + 2 * TURN + k);
                bitsD = next(codes, index, bitsD, bytes, at + 3 * TURN + k);
            }
            a += Long.numberOfLeadingZeros(bitsA);
            b += Long.numberOfLeadingZeros(bitsB);
            c += Long.numberOfLeadingZeros(bitsC);
            d += Long.numberOfLeadingZeros(bitsD);
        }
        in.require(
                (a + 7) >>> 3 == second && (b + 7) >>> 3 == third && (c + 7) >>> 3 == fourth && (d + 7) >>> 3 == in.at);
    }

    /** The top bit is set, so that the zeros which are shifted in above it count the bits used. */
    private static long refill(byte[] packed, int position) {
        return longAt(packed, position >>> 3) >>> (position & 7) | Long.MIN_VALUE;
    }

    /** Decodes a symbol, and returns the bits that are left. The shift uses only the length in an entry. */
    private static long next(char[] codes, int index, long bits, byte[] bytes, int at) {
        int entry = codes[(int) bits & index];
        bytes[at] = (byte) (entry >>> 8);
        return bits >>> entry;
    }
}
