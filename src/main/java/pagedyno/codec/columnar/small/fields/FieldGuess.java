package pagedyno.codec.columnar.small.fields;

import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Lanes;

/** Guesses the type of a field from its next eight bytes in each tuple. A wrong guess costs size alone. */
final class FieldGuess {
    /** Set in the second and third byte of a short {@code numeric}, and clear there. */
    private static final long NUMERIC_SET = 0x80_0000;

    private static final long NUMERIC_CLEAR = 0x40_0000;

    /** Bits that are all equal in a small {@code int4} of either sign. */
    private static final long SIGN_RUN = 0x7F00_0000;

    private FieldGuess() {}

    /**
     * A field goes on while the top bit so far is in use, and a constant half word joins the field before it. {@code
     * any} and {@code all} are the OR and the AND of the words, and {@code aligned} is that of all their places.
     */
    static int size(long any, long all, int aligned, boolean signed) {
        long varying = any ^ all;
        if ((int) varying < 0 && !signed && (aligned == 8 || Long.bitCount(varying) > 60)) {
            return 8;
        }
        boolean twoBools = (any & 0xFE) == 0 && (any & 0x101) != 0 && ((varying & 0xFF00) != 0 || (all & 0x100) != 0);
        if (aligned == 1 || twoBools) {
            return 1;
        }
        boolean twoSmallints =
                (any & 0xE000) == 0 && (any & 0x1_0000) != 0 && ((any & 0xFC_0000) | (varying & 0x1_0000)) != 0;
        if (aligned == 2 || twoSmallints) {
            return 2;
        }
        return aligned == 8 && varying >>> 32 == 0 && (all & 1L << 32) == 0 ? 8 : 4;
    }

    static boolean areSmallInts(long[] words, int count) {
        long mixed = 0;
        for (int i = 0; i < count && mixed == 0; i++) {
            mixed = (words[i] ^ words[i] >>> 1) & SIGN_RUN;
        }
        return mixed == 0;
    }

    /** Whether four of the words nearly all start with four letters. */
    static boolean areLetters(long[] words, int count) {
        return letters(words[0]) + letters(words[count / 3]) + letters(words[2 * count / 3]) + letters(words[count - 1])
                >= 13;
    }

    private static int letters(long word) {
        return Integer.bitCount((int) (word << 1 & ~word & Lanes.TOPS));
    }

    /** A header that is the same in all tuples is believed before a {@code numeric}, or before printable bytes. */
    static boolean isConstantHeader(long first, long any, long all, int length, int aligned) {
        long tops = Lanes.TOPS & Bits.low(Byte.SIZE * Math.min(7, length)) << Byte.SIZE;
        boolean printable = ((first << 1 | first << 2) & ~first & tops) == tops;
        return ((all & NUMERIC_SET) != 0 && (any & NUMERIC_CLEAR) == 0) || (length == 0 ? aligned == 1 : printable);
    }
}
