package pagedyno.codec.columnar.frame;

import static pagedyno.kernel.bytes.LittleEndian.u16At;

import pagedyno.kernel.page.Pages;

/**
 * Splits a piece into a head, which is the page header and the line pointers, and an area of 8-byte words. The area
 * ends where the page ends, so an item's offset finds its word whether or not the hole is there. Nothing here needs to
 * be true of the bytes: a wrong guess costs size alone.
 */
public final class PageShape {
    public static final int WORDS = Pages.SIZE / Long.BYTES;

    private PageShape() {}

    public static boolean hasHeader(byte[] source, int from, int length) {
        return length >= Pages.HEADER
                && u16At(source, from + Pages.VERSION_AT) == Pages.SIZE_AND_VERSION
                && u16At(source, from + Pages.LOWER_AT) >= Pages.HEADER
                && u16At(source, from + Pages.LOWER_AT) <= u16At(source, from + Pages.UPPER_AT)
                && u16At(source, from + Pages.UPPER_AT) <= Pages.SIZE;
    }

    /** Returns the head's length, or 0 for a piece that is no page with line pointers. */
    public static int head(byte[] source, int from, int length) {
        if (!hasHeader(source, from, length)) {
            return 0;
        }
        int lower = u16At(source, from + Pages.LOWER_AT);
        int head = lower + ((length - lower) & 7);
        return lower < length && isPossible(head, length) ? head : 0;
    }

    public static boolean isPossible(int head, int length) {
        return head >= Pages.HEADER && head <= length && head % 4 == 0 && (length - head) % Long.BYTES == 0;
    }

    public static boolean isHeap(byte[] source, int from) {
        return u16At(source, from + Pages.SPECIAL_AT) == Pages.SIZE;
    }

    /** Items are laid down one below the other, so the last offset less this length is mostly this offset. */
    public static int expectedOffset(int previous, int length) {
        return previous - Pages.align(length);
    }
}
