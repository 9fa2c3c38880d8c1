package pagedyno.codec.columnar.small.fields;

/**
 * The format of a column of numbers. Three bits name a step, which may hold further [columns], three deep at most.
 *
 * <pre>
 * 0 constant     the number
 * 1 packed       6 bits width - 1, base, shift; each (value - base) >> shift in that width
 * 2 Golomb       6 bits order, base, shift; the zigzag of each (value - base) >> shift as a Golomb code
 * 3 delta        the first value, [differences]
 * 4 dictionary   count, [distinct values], [0 for the next of them, or which one, from 1]
 * 5 masked       the mask of the bits that vary, the constant bits, [varying bits]
 * 6 scaled       2 bits unit of time, base, [multiples]
 * 7 sparse       count, the usual value, [values between two exceptions], [exceptions]
 * </pre>
 */
final class Column {
    /** No heap page has as many tuples. */
    static final int MOST = 320;

    static final int CONSTANT = 0;
    static final int PACKED = 1;
    static final int GOLOMB = 2;
    static final int DELTA = 3;
    static final int DICTIONARY = 4;
    static final int MASKED = 5;
    static final int SCALED = 6;
    static final int SPARSE = 7;
    static final int STEP_BITS = 3;
    static final int ORDER_BITS = 6;
    static final int DEEPEST = 3;

    /** A day, an hour, a minute and a second, in a timestamp's microseconds. */
    static final long[] UNITS = {86_400_000_000L, 3_600_000_000L, 60_000_000, 1_000_000};

    private Column() {}
}
