package pagedyno.kernel.bytes;

/**
 * {@link Long#compress} and {@link Long#expand} for masks that are known beforehand. Without BMI2, the JDK works out
 * for each call how far every bit moves. Here that is planned once: step k moves by 2^k the bits whose count of zeros
 * below them has bit k set.
 *
 * @param plans for each mask: the mask, and the places of its six steps
 */
@SuppressWarnings("ArrayRecordComponent") // The JIT takes a record's fields for constants.
public record BitMoves(long[] plans) {
    private static final int STEPS = 6;
    private static final int PLAN = 8;

    public static BitMoves of(long... masks) {
        BitMoves moves = new BitMoves(new long[PLAN * masks.length]);
        for (int which = 0; which < masks.length; which++) {
            moves.plan(which, masks[which]);
        }
        return moves;
    }

    /** Replaces one of its masks. */
    public void plan(int which, long mask) {
        plans[PLAN * which] = mask;
        long zeros = ~mask << 1;
        for (int step = 0; !Processor.HAS_BMI2 && step < STEPS; step++) {
            long odd = zeros ^ zeros << 1;
            odd ^= odd << 2;
            odd ^= odd << 4;
            odd ^= odd << 8;
            odd ^= odd << 16;
            odd ^= odd << 32;
            plans[PLAN * which + 1 + step] = odd;
            zeros &= ~odd;
        }
    }

    public long mask(int which) {
        return plans[PLAN * which];
    }

    /** The places from which a step moves bits down, and to which it moves them up. */
    long places(int which, int step) {
        return plans[PLAN * which + 1 + step];
    }

    public long compress(long value, int which) {
        if (Processor.HAS_BMI2) {
            return Long.compress(value, mask(which));
        }
        long bits =
                down(down(down(value & mask(which), places(which, 0), 1), places(which, 1), 2), places(which, 2), 4);
        return down(down(down(bits, places(which, 3), 8), places(which, 4), 16), places(which, 5), 32);
    }

    public long expand(long value, int which) {
        if (Processor.HAS_BMI2) {
            return Long.expand(value, mask(which));
        }
        long bits = up(up(up(value, places(which, 5), 32), places(which, 4), 16), places(which, 3), 8);
        return up(up(up(bits, places(which, 2), 4), places(which, 1), 2), places(which, 0), 1) & mask(which);
    }

    static long down(long bits, long places, int by) {
        long moved = bits & places;
        return (bits ^ moved) | moved >>> by;
    }

    static long up(long bits, long places, int by) {
        return bits ^ ((bits ^ bits << by) & places);
    }
}
