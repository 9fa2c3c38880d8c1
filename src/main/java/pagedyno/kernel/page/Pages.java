package pagedyno.kernel.page;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;

/**
 * The header and line pointers of a data page.
 *
 * <pre>
 * 0     8          10      12      14      16        18         20          24
 * | lsn | checksum | flags | lower | upper | special | size+ver | prune xid | line pointers ...
 *                        ... lower | hole | upper ... items, growing downwards ... special | special space |
 *
 * line pointer, u32:  length (15 bits) | state (2) | offset (15)
 * </pre>
 */
public final class Pages {
    public static final int SIZE = 8192;
    public static final int HEADER = 24;
    public static final int SIZE_AND_VERSION = SIZE | 4;

    public static final int FLAGS_AT = 10;
    public static final int LOWER_AT = 12;
    public static final int UPPER_AT = 14;
    public static final int SPECIAL_AT = 16;
    public static final int VERSION_AT = 18;
    public static final int PRUNE_XID_AT = 20;

    public static final int UNUSED = 0;
    public static final int NORMAL = 1;
    public static final int REDIRECT = 2;
    public static final int DEAD = 3;

    private static final byte[] ZEROS = new byte[SIZE];

    /** The last two bytes of a GiST page. */
    public static final int GIST_PAGE_ID = 0xFF81;

    private Pages() {}

    public static byte[] create(int specialBytes) {
        byte[] page = new byte[SIZE];
        putU16(page, LOWER_AT, HEADER);
        putU16(page, UPPER_AT, SIZE - specialBytes);
        putU16(page, SPECIAL_AT, SIZE - specialBytes);
        putU16(page, VERSION_AT, SIZE_AND_VERSION);
        return page;
    }

    public static int lower(byte[] page) {
        return u16At(page, LOWER_AT);
    }

    public static int upper(byte[] page) {
        return u16At(page, UPPER_AT);
    }

    public static int special(byte[] page) {
        return u16At(page, SPECIAL_AT);
    }

    public static boolean isZero(byte[] page) {
        return Arrays.equals(page, ZEROS);
    }

    /** Whether the header is one that PostgreSQL would accept. */
    public static boolean isSane(byte[] page) {
        return u16At(page, VERSION_AT) == SIZE_AND_VERSION && hasLayout(page, SIZE);
    }

    /** Whether the header's offsets fit a page of this size. */
    public static boolean hasLayout(byte[] page, int size) {
        return u16At(page, FLAGS_AT) <= 7
                && lower(page) <= upper(page)
                && upper(page) > 0
                && upper(page) <= special(page)
                && special(page) <= size
                && special(page) % 8 == 0;
    }

    /** The bytes from {@link #lower} on that a full-page image leaves out. */
    public static int holeLength(byte[] page) {
        return lower(page) >= HEADER && upper(page) > lower(page) && upper(page) <= SIZE
                ? upper(page) - lower(page)
                : 0;
    }

    public static int itemCount(byte[] page) {
        return Math.max(0, lower(page) - HEADER) >> 2;
    }

    /** Items count from 1. */
    public static int pointer(byte[] page, int item) {
        return intAt(page, HEADER - 4 + 4 * item);
    }

    public static void setPointer(byte[] page, int item, int offset, int state, int length) {
        putInt(page, HEADER - 4 + 4 * item, pointerOf(offset, state, length));
    }

    public static int pointerOf(int offset, int state, int length) {
        return offset | state << 15 | length << 17;
    }

    public static int offset(int pointer) {
        return pointer & 0x7FFF;
    }

    public static int state(int pointer) {
        return (pointer >>> 15) & 3;
    }

    public static int length(int pointer) {
        return pointer >>> 17;
    }

    public static int align(int length) {
        return (length + 7) & ~7;
    }
}
