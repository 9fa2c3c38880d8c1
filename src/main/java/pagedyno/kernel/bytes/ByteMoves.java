package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.BitMoves.down;
import static pagedyno.kernel.bytes.BitMoves.up;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Moves the bytes of a word together and apart. A mask has a bit for each byte; whole bytes need three steps of {@link BitMoves}. */
public final class ByteMoves {
    private static final long[] BYTES = LongStream.range(0, 256)
            .map(mask -> Long.expand(mask, Lanes.ONES) * 0xFF)
            .toArray();

    /** By mask: its bytes, and the places of the steps of 1, 2 and 4 bytes. */
    private static final long[] STEPS = Processor.HAS_BMI2 ? new long[0] : steps(BitMoves.of(BYTES));

    private ByteMoves() {}

    private static long[] steps(BitMoves moves) {
        return IntStream.range(0, 4 * BYTES.length)
                .mapToLong(i -> i % 4 == 0 ? moves.mask(i / 4) : moves.places(i / 4, 2 + i % 4))
                .toArray();
    }

    /** A byte of ones for each bit of the mask. */
    public static long bytesOf(int mask) {
        return BYTES[mask & 0xFF];
    }

    /** The bytes that the mask names, next to each other. */
    public static long pack(long word, int mask) {
        if (Processor.HAS_BMI2) {
            return Long.compress(word, bytesOf(mask));
        }
        int row = 4 * (mask & 0xFF);
        return down(down(down(word & STEPS[row], STEPS[row + 1], 8), STEPS[row + 2], 16), STEPS[row + 3], 32);
    }

    /** The lowest bytes, in the places that the mask names, and zeros between them. */
    public static long spread(long bytes, int mask) {
        if (Processor.HAS_BMI2) {
            return Long.expand(bytes, bytesOf(mask));
        }
        int row = 4 * (mask & 0xFF);
        return up(up(up(bytes, STEPS[row + 3], 32), STEPS[row + 2], 16), STEPS[row + 1], 8) & STEPS[row];
    }

    /** The mask of the bytes whose top bit is set. */
    public static int tops(long word) {
        return (int)
                (Processor.HAS_BMI2
                        ? Long.compress(word, Lanes.TOPS)
                        : ((word & Lanes.TOPS) * 0x0002040810204081L) >>> 56);
    }

    /** The low seven bits of each byte, next to each other. */
    public static long packSevens(long word) {
        if (Processor.HAS_BMI2) {
            return Long.compress(word, ~Lanes.TOPS);
        }
        long pairs = (word & 0x007F007F007F007FL) | (word & 0x7F007F007F007F00L) >>> 1;
        return down(down(pairs, 0xFFFF0000FFFF0000L, 2), 0xFFFFFFFF00000000L, 4);
    }

    public static long spreadSevens(long bits) {
        if (Processor.HAS_BMI2) {
            return Long.expand(bits, ~Lanes.TOPS);
        }
        return up(up(up(bits, 0xFFFFFFFF00000000L, 4), 0xFFFF0000FFFF0000L, 2), 0xFF00FF00FF00FF00L, 1) & ~Lanes.TOPS;
    }
}
