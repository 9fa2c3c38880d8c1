package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.lang.invoke.MethodHandles;

/** The copies of LZ formats. Most are short, so whole words that overshoot beat an exact copy. */
public final class Copies {
    /**
     * The room that an overshooting copy needs past its end. It uses 16 bytes at most, but C2 merges neighbouring bounds
     * checks, also those of a branch not taken. If such a widened check fails once, the JVM stops using its one-compare
     * form for every later word access, in any class.
     */
    public static final int SLACK = 32;

    /** By distance: the factor that repeats that many low bytes across a word. */
    private static final long[] REPEAT = {
        0,
        0x0101010101010101L,
        0x0001000100010001L,
        0x0001000001000001L,
        0x0000000100000001L,
        0x0000010000000001L,
        0x0001000000000001L,
        0x0100000000000001L
    };

    /** By distance, a hex digit each: its largest multiple within a word. */
    private static final int STRIDES = 0x76586880;

    /** From here on, the JDK's copy beats words, whose loads may each wait for two stores. */
    public static final int LONG_MATCH = 128;

    /** Inlined, that loop halved the decoders' speed on short matches. */
    private static final Outlined DOUBLING = new Outlined(MethodHandles.lookup(), "doubling", 3);

    private Copies() {}

    static int doubling(byte[] bytes, int to, int distance, int length) {
        for (int done = 0, piece; done < length; done += piece) {
            piece = Math.min(distance + done, length - done);
            System.arraycopy(bytes, to - distance, bytes, to + done, piece);
        }
        return 0;
    }

    public static void eight(byte[] source, int from, byte[] target, int to) {
        putLong(target, to, longAt(source, from));
    }

    /** Copies word by word, so within one array the places may be as close as 8 bytes. */
    public static void sixteen(byte[] source, int from, byte[] target, int to) {
        eight(source, from, target, to);
        eight(source, from + 8, target, to + 8);
    }

    public static void thirtyTwo(byte[] source, int from, byte[] target, int to) {
        sixteen(source, from, target, to);
        sixteen(source, from + 16, target, to + 16);
    }

    /** Repeats output from a word or more before, up to {@code end} and at most 31 bytes beyond. */
    public static void repeatWords(byte[] bytes, int to, int distance, int end) {
        int at = to;
        do {
            thirtyTwo(bytes, at - distance, bytes, at);
            at += 32;
        } while (isBefore(at, end));
    }

    /**
     * Compares two indexes so that C2 does not take the loop for a counted one. It would hoist that loop's bounds checks
     * into some 30 instructions before it, which a loop of one or two turns never earns back.
     */
    public static boolean isBefore(int index, int end) {
        return Integer.compareUnsigned(index, end) < 0;
    }

    /** Copies between two arrays, each with {@link #SLACK} bytes to spare. */
    public static void literalsWithSlack(byte[] source, int from, byte[] target, int to, int length) {
        int in = from;
        int end = from + length;
        do {
            sixteen(source, in, target, in - from + to);
            in += 16;
        } while (isBefore(in, end));
    }

    /** Repeats earlier output as a forward byte loop would, given {@link #SLACK} bytes to spare. */
    public static void matchWithSlack(byte[] bytes, int to, int distance, int length) {
        int end = to + length;
        int at = to;
        if (distance >= Long.BYTES) {
            sixteen(bytes, at - distance, bytes, at);
            if (length > 16) {
                do {
                    at += 16;
                    sixteen(bytes, at - distance, bytes, at);
                } while (isBefore(at + 16, end));
            }
        } else {
            long pattern = (longAt(bytes, to - distance) & ~(-1L << (distance << 3))) * REPEAT[distance];
            int stride = (STRIDES >>> (distance << 2)) & 15;
            do {
                putLong(bytes, at, pattern);
                putLong(bytes, at + stride, pattern);
                at += 2 * stride;
            } while (isBefore(at, end));
        }
    }

    /** Repeats earlier output as a forward byte loop would, and touches nothing from {@code limit} on. */
    public static void match(byte[] bytes, int to, int distance, int length, int limit) {
        if (length > LONG_MATCH) {
            var _ = DOUBLING.run(bytes, to, distance, length);
            return;
        }
        int bulk = Math.clamp(limit - SLACK - to, 0, length);
        if (bulk > 0) {
            matchWithSlack(bytes, to, distance, bulk);
        }
        for (int at = to + bulk; at < to + length; at++) {
            bytes[at] = bytes[at - distance];
        }
    }

    /** Copies between two arrays, each with 7 bytes to spare. */
    public static void words(byte[] source, int from, byte[] target, int to, int length) {
        int in = from;
        int end = from + length;
        do {
            eight(source, in, target, in - from + to);
            in += Long.BYTES;
        } while (isBefore(in, end));
    }
}
