package pagedyno.codec.columnar.small.entropy;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import java.util.Arrays;
import pagedyno.kernel.bytes.Bits;

/**
 * Writes a stream of bytes, under a Huffman code where that saves enough.
 *
 * <pre>
 * | u16 count        | the bytes |
 * | u16 count, 0x8000 | u32 which groups of 8 symbols occur | a mask for each | 4 bits of length for each symbol |
 *                     | u16 bytes of each of 4 lanes | the lanes |
 * </pre>
 *
 * Codes are canonical, at most 11 bits long, and read from the lowest bit up. The lanes take turns of five symbols, so
 * that a decoder can work on four at once. The last symbol is repeated up to a multiple of 20.
 */
public final class HuffmanEncoder {
    public static final int CODED = 0x8000;
    public static final int MAX_BITS = 11;
    public static final int LANES = 4;
    public static final int TURN = 5;
    public static final int SYMBOLS = 256;

    /** A shorter stream cannot pay for a table. */
    private static final int LEAST_COUNT = 48;

    private final int[] counts = new int[2 * SYMBOLS];
    private final int[] symbols = new int[SYMBOLS];
    private final int[] sorted = new int[SYMBOLS];
    private final int[] buckets = new int[SYMBOLS + 1];
    private final int[] weights = new int[2 * SYMBOLS + 1];
    private final int[] parents = new int[2 * SYMBOLS + 1];
    private final int[] nextCodes = new int[MAX_BITS + 2];
    private final int[] lengths = new int[SYMBOLS];

    /** By symbol: its code above 8 bits of length. */
    private final int[] codes = new int[SYMBOLS];

    /** The array must have room for a last turn of every lane. */
    public void write(byte[] bytes, int count, Cursor out) {
        if (count >= LEAST_COUNT) {
            int padded = Math.ceilDiv(count, LANES * TURN) * LANES * TURN;
            Arrays.fill(bytes, count, padded, bytes[count - 1]);
            int distinct = count(bytes, padded);
            // Each table costs the decoder time, so a small gain is not taken.
            if (distinct > 1
                    && distinct < count
                    && measure(distinct) / Byte.SIZE + distinct / 2 + 32 < count - count / 64) {
                out.putTwo(count | CODED);
                writeTable(distinct, out);
                writeLanes(bytes, padded, out);
                return;
            }
        }
        out.putTwo(count);
        out.put(bytes, 0, count);
    }

    /** Returns how many symbols occur, and lists them. */
    private int count(byte[] bytes, int count) {
        Arrays.fill(counts, 0);
        // Two tables, so that a run of one symbol does not wait on one counter.
        for (int i = 0; i < count; i += 2) {
            counts[bytes[i] & 0xFF]++;
            counts[SYMBOLS + (bytes[i + 1] & 0xFF)]++;
        }
        int distinct = 0;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            counts[symbol] += counts[SYMBOLS + symbol];
            symbols[distinct] = symbol;
            distinct += Bits.isLess(0, counts[symbol]);
        }
        return distinct;
    }

    /** Finds the lengths, and returns the bits that the stream then takes. */
    private int measure(int distinct) {
        sortByCount(distinct);
        int floor = counts[sorted[distinct - 1]] >>> 9;
        while (!buildTree(distinct, floor)) {
            floor = 2 * floor + 2;
        }
        int bits = 0;
        for (int i = 0; i < distinct; i++) {
            lengths[sorted[i]] = weights[i];
            bits += weights[i] * counts[sorted[i]];
        }
        return bits;
    }

    /** A counting sort, and an insertion sort for the few counts beyond its buckets. */
    private void sortByCount(int distinct) {
        Arrays.fill(buckets, 0);
        for (int i = 0; i < distinct; i++) {
            buckets[Math.min(counts[symbols[i]], SYMBOLS - 1) + 1]++;
        }
        for (int count = 1, sum = 0; count <= SYMBOLS; count++) {
            sum += buckets[count];
            buckets[count] = sum;
        }
        int large = buckets[SYMBOLS - 1];
        for (int i = 0; i < distinct; i++) {
            sorted[buckets[Math.min(counts[symbols[i]], SYMBOLS - 1)]++] = symbols[i];
        }
        for (int i = large + 1; i < distinct; i++) {
            int symbol = sorted[i];
            int place = i;
            for (; place > large && counts[sorted[place - 1]] > counts[symbol]; place--) {
                sorted[place] = sorted[place - 1];
            }
            sorted[place] = symbol;
        }
    }

    /** Huffman's two queues, with no count below the floor. It leaves the depths in the weights, and says if they fit. */
    private boolean buildTree(int leaves, int floor) {
        for (int i = 0; i < leaves; i++) {
            weights[i] = Math.max(floor, counts[sorted[i]]);
        }
        // A heavy weight ends each queue.
        int root = 2 * leaves - 1;
        Arrays.fill(weights, leaves, root + 1, 1 << 30);
        for (int node = leaves + 1, leaf = 0, inner = leaves + 1; node <= root; node++) {
            int sum = 0;
            for (int child = 0; child < 2; child++) {
                int takesInner = Bits.isLess(weights[inner], weights[leaf]);
                int taken = leaf + ((inner - leaf) & -takesInner);
                sum += weights[taken];
                parents[taken] = node;
                inner += takesInner;
                leaf += 1 - takesInner;
            }
            weights[node] = sum;
        }
        weights[root] = 0;
        for (int node = root - 1; node > leaves; node--) {
            weights[node] = weights[parents[node]] + 1;
        }
        for (int i = 0; i < leaves; i++) {
            weights[i] = weights[parents[i]] + 1;
        }
        return weights[0] <= MAX_BITS;
    }

    private void writeTable(int distinct, Cursor out) {
        Arrays.fill(nextCodes, 0);
        int groupsAt = out.at;
        int groups = 0;
        int at = groupsAt + Integer.BYTES - 1;
        for (int i = 0, mask = 0; i < distinct; i++) {
            int symbol = symbols[i];
            int opens = ~groups >>> (symbol >>> 3) & 1;
            groups |= 1 << (symbol >>> 3);
            at += opens;
            mask = (mask & (opens - 1)) | 1 << (symbol & 7);
            out.bytes[at] = (byte) mask;
            nextCodes[lengths[symbol] + 1]++;
        }
        putInt(out.bytes, groupsAt, groups);
        out.at = at + 1;
        for (int i = 0; i < distinct; i += 2) {
            out.put(lengths[symbols[i]] | (i + 1 < distinct ? lengths[symbols[i + 1]] << 4 : 0));
        }
        for (int length = 1; length <= MAX_BITS; length++) {
            nextCodes[length] = (nextCodes[length - 1] + nextCodes[length]) << 1;
        }
        for (int i = 0; i < distinct; i++) {
            int length = lengths[symbols[i]];
            codes[symbols[i]] = Integer.reverse(nextCodes[length]++) >>> (Integer.SIZE - length) << 8 | length;
        }
    }

    private void writeLanes(byte[] bytes, int padded, Cursor out) {
        int sizesAt = out.at;
        out.at += 2 * LANES;
        for (int lane = 0; lane < LANES; lane++) {
            int end = writeLane(bytes, lane * TURN, padded, out.bytes, out.at);
            putU16(out.bytes, sizesAt + 2 * lane, end - out.at);
            out.at = end;
        }
    }

    private int writeLane(byte[] bytes, int from, int end, byte[] packed, int to) {
        int[] table = codes;
        long pending = 0;
        int bits = 0;
        int at = to;
        for (int i = from; i < end; i += LANES * TURN) {
            long turn = longAt(bytes, i);
            for (int k = 0; k < TURN; k++) {
                // The mask spares a bounds check, and a shift sees only the lengths in the sum.
                int code = table[(int) (turn >>> (Byte.SIZE * k)) & (table.length - 1)];
                pending |= (long) (code >>> 8) << bits;
                bits += code;
            }
            bits &= 0xFF;
            putLong(packed, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        return at + Bits.isLess(0, bits);
    }
}
