package pagedyno.kernel.page;

import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import java.util.Optional;

/**
 * The header of a heap tuple.
 *
 * <pre>
 * 0      4      8     12                  18          20         22       23
 * | xmin | xmax | cid | ctid: block, item | infomask2 | infomask | t_hoff | null bitmap | padding | columns ...
 * </pre>
 */
public final class Tuples {
    public static final int XMIN_AT = 0;
    public static final int XMAX_AT = 4;
    public static final int CTID_AT = 12;
    public static final int INFOMASK2_AT = 18;
    public static final int INFOMASK_AT = 20;
    public static final int HOFF_AT = 22;
    public static final int HEADER = 23;

    public static final int HAS_NULL = 0x0001;
    public static final int HAS_VARWIDTH = 0x0002;

    public static final int XMAX_INVALID = 0x0800;
    public static final int UPDATED = 0x2000;

    /** These two are in infomask2. */
    public static final int HOT_UPDATED = 0x4000;

    public static final int HEAP_ONLY = 0x8000;

    private Tuples() {}

    /** The count of attributes, from the infomask2 of the tuple that starts there. */
    public static int attributes(byte[] bytes, int tuple) {
        return u16At(bytes, tuple + INFOMASK2_AT) & 0x7FF;
    }

    /** Whether the bytes are long enough for the header that they declare. */
    public static boolean isWhole(byte[] tuple) {
        int hoff = tuple.length > HEADER ? tuple[HOFF_AT] & 0xFF : 0;
        return hoff > HEADER && hoff <= tuple.length;
    }

    /** Copies a tuple off a heap page. It is empty where the line pointer leads to none. */
    public static Optional<byte[]> copy(byte[] page, int item) {
        if (item < 1 || item > Pages.itemCount(page) || Pages.lower(page) > Pages.SIZE) {
            return Optional.empty();
        }
        int pointer = Pages.pointer(page, item);
        int end = Pages.offset(pointer) + Pages.length(pointer);
        return Pages.state(pointer) == Pages.NORMAL && end <= Pages.SIZE
                ? Optional.of(Arrays.copyOfRange(page, Pages.offset(pointer), end))
                        .filter(Tuples::isWhole)
                : Optional.empty();
    }
}
