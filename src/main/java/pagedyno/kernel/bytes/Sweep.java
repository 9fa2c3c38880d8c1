package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for every position of up to a kilobyte, whether its bytes may have been seen before and how far back. It has no
 * branch on the data: it makes a key of each position, swaps that with its slot of a table, and marks the hits. Two keys
 * of equal bytes differ by just the distance of their positions.
 *
 * <pre>
 * key         | slot: 14 bits of the hash | position: 10 bits | check: 7 more bits of the hash | 0 |
 * difference  | 8 bits                    | distance: 16 bits | 0: 8 bits                          |  of a hit
 * </pre>
 *
 * The differences and a bit for each hit lie in the first {@link #ROOM} bytes of the array that holds the input.
 */
public final class Sweep {
    public static final int MOST_POSITIONS = 1024;

    private static final int WORDS = MOST_POSITIONS / Integer.BYTES;
    private static final int DIFFERENCES = 48;
    private static final int HITS = DIFFERENCES + Integer.BYTES * MOST_POSITIONS;
    public static final int ROOM = HITS + MOST_POSITIONS / Byte.SIZE + 64;

    private static final int SLOT_SHIFT = 18;
    private static final int SLOT_AND_CHECK = -1 << SLOT_SHIFT | 0xFE;

    /** It has the bit that no key has. */
    private static final int EMPTY = 1;

    /** Longer blocks hash five bytes, which gives fewer and longer matches. Shorter ones need those of four too. */
    private static final int SHORT_BLOCK = 2048;

    private static final int FIFTH_BYTE = 0x85EBCA77;

    /** The key of position {@code 4i + k} lies at {@code i + k * WORDS}, since a vector reads whole words. */
    private static final int[] POSITIONS = IntStream.range(0, MOST_POSITIONS)
            .map(i -> (i % WORDS * 4 + i / WORDS) << Byte.SIZE)
            .toArray();

    private final Outlined hash = new Outlined(MethodHandles.lookup(), this, "hash", 3);
    private final Outlined swap = new Outlined(MethodHandles.lookup(), this, "swap", 2);
    private final Outlined mark = new Outlined(MethodHandles.lookup(), this, "mark", 1);
    private final int[] keys = new int[MOST_POSITIONS];
    private final int[] @Nullable [] tablesByBits = new int[Integer.SIZE - SLOT_SHIFT][];
    private int[] table = {};
    private int fifthByte;

    /** Forgets the last block. A short block gets a small table, which is quick to clear. */
    public void start(int blockLength) {
        int bits = Math.clamp(Bits.width(Math.max(0, blockLength - 1)), 8, blockLength > 1 << 14 ? 13 : 12);
        int[] known = tablesByBits[bits];
        table = known != null ? known : new int[1 << bits];
        tablesByBits[bits] = table;
        Arrays.fill(table, EMPTY);
        fifthByte = blockLength > SHORT_BLOCK ? FIFTH_BYTE : 0;
    }

    /** Sweeps the bytes from {@code from}, which is this position of the block. It reads up to 36 more, and marks a hit after the last. */
    public void over(byte[] bytes, int from, int count, int position) {
        int words = ((count + 31) & -32) / Integer.BYTES;
        var _ = hash.run(bytes, from, words, fifthByte)
                + swap.run(bytes, words, position << Byte.SIZE)
                + mark.run(bytes, words);
        putLong(bytes, HITS + (count >>> 3), longAt(bytes, HITS + (count >>> 3)) | -1L << (count & 7));
    }

    /** Enters one position of the block, whose bytes lie at {@code at}. Returns the distance of its hit, or 0. */
    public int probe(byte[] bytes, int at, int position) {
        int difference = difference(table, key(bytes, at, fifthByte), position << Byte.SIZE);
        return (byte) difference == 0 ? (char) (difference >>> Byte.SIZE) : 0;
    }

    private static int key(byte[] bytes, int at, int fifth) {
        return (intAt(bytes, at) * Bits.GOLDEN_INT + intAt(bytes, at + 1) * fifth) & SLOT_AND_CHECK;
    }

    /** Has a bit for each of at least 57 positions from this one on. */
    public static long hitsFrom(byte[] bytes, int position) {
        return longAt(bytes, HITS + (position >>> 3)) >>> (position & 7);
    }

    /** Of a hit. It never leads before the block, but the bytes there may differ, and it may be 0. */
    public static int distance(byte[] bytes, int position) {
        return u16At(bytes, DIFFERENCES + 1 + Integer.BYTES * position);
    }

    int hash(byte[] bytes, int from, int words, int fifth) {
        for (int k = 0; Copies.isBefore(k, Integer.BYTES); k++) {
            hashWords(bytes, from + k, words, fifth, keys, k * WORDS);
        }
        return 0;
    }

    /** C2 makes vector code of this, with no module. It no longer does with another shift, or another index into the positions. */
    private static void hashWords(byte[] bytes, int from, int words, int fifth, int[] keys, int to) {
        for (int i = 0; i < words; i++) {
            keys[to + i] = key(bytes, from + 4 * i, fifth) + POSITIONS[to + i];
        }
    }

    int swap(byte[] bytes, int words, int start) {
        int[] slots = table;
        int[] entering = keys;
        for (int i = 0, end = words & (2 * WORDS - 1); i < end; i++) {
            putInt(bytes, DIFFERENCES + 16 * i, difference(slots, entering[i], start));
            putInt(bytes, DIFFERENCES + 16 * i + 4, difference(slots, entering[WORDS + i], start));
            putInt(bytes, DIFFERENCES + 16 * i + 8, difference(slots, entering[2 * WORDS + i], start));
            putInt(bytes, DIFFERENCES + 16 * i + 12, difference(slots, entering[3 * WORDS + i], start));
        }
        return 0;
    }

    private static int difference(int[] slots, int key, int start) {
        int slot = key >>> SLOT_SHIFT & (slots.length - 1);
        int evicted = slots[slot];
        int entered = key + start;
        slots[slot] = entered;
        return entered - evicted;
    }

    int mark(byte[] bytes, int words) {
        for (int i = 0; i < words >>> 3; i++) {
            putInt(bytes, HITS + 4 * i, Spans.BEST.lowZeros(bytes, DIFFERENCES + 128 * i));
        }
        return 0;
    }
}
