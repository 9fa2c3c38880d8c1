package pagedyno.codec.columnar.fast;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import pagedyno.kernel.page.Pages;

/** Items are laid down one below the other, so a line pointer's offset mostly follows from the one before and its length. */
final class LinePointers {
    /** A {@code pd_lower} beyond this mostly marks the end of something else. */
    private static final int MOST_LOWER = 2048;

    private static final int LEAST_STRIDED_ITEMS = 16;
    static final int LONGEST_STRIDE = 256;

    private LinePointers() {}

    /** How many there seem to be. A wrong guess costs size alone. */
    static int count(byte[] bytes, int page, int length) {
        int lower = u16At(bytes, page + Pages.LOWER_AT);
        boolean plausible = lower >= Pages.HEADER && lower <= Math.min(length, MOST_LOWER);
        return plausible && u16At(bytes, page + Pages.VERSION_AT) == Pages.SIZE_AND_VERSION
                ? (lower - Pages.HEADER) / 4
                : 0;
    }

    /** The aligned length that two sampled items share, or 0. */
    static int stride(byte[] bytes, int page, int count) {
        int stride = lengthFrom(bytes, page, count / 3, count);
        return count >= LEAST_STRIDED_ITEMS
                        && stride <= LONGEST_STRIDE
                        && stride == lengthFrom(bytes, page, count * 2 / 3, count)
                ? stride
                : 0;
    }

    private static int lengthFrom(byte[] bytes, int page, int first, int count) {
        int length = 0;
        for (int item = first; item < count && length == 0; item++) {
            length = Pages.length(intAt(bytes, page + Pages.HEADER + 4 * item));
        }
        return Pages.align(length);
    }

    /** Replaces the low half of each by its error. */
    static void predict(byte[] bytes, int page, int count) {
        int previous = 0;
        for (int at = page + Pages.HEADER, end = at + 4 * count; at < end; at += 4) {
            int pointer = intAt(bytes, at);
            putU16(bytes, at, pointer - previous + Pages.align(Pages.length(pointer)));
            previous = pointer;
        }
    }

    static void restore(byte[] bytes, int page, int count) {
        int previous = 0;
        for (int at = page + Pages.HEADER, end = at + 4 * count; at < end; at += 4) {
            int error = intAt(bytes, at);
            previous += error - Pages.align(Pages.length(error));
            putU16(bytes, at, previous);
        }
    }
}
