package pagedyno.delta;

import java.util.Objects;

/**
 * A heap tuple from byte 23 on, which is what an UPDATE record logs: the null bitmap, padding, then the columns.
 *
 * @param prelude the bytes before the columns: {@code t_hoff - 23}. For bytes that are no tuple, 0
 */
@SuppressWarnings("ArrayRecordComponent") // A view of the caller's array.
public record TupleBody(byte[] bytes, int offset, int length, int prelude) {
    /** No tuple on an 8 KB page is longer. */
    public static final int MAX_LENGTH = 8191;

    /** The fixed header of a heap tuple. Its last byte is {@code t_hoff}. */
    public static final int HEADER = 23;

    public TupleBody {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        Objects.checkFromToIndex(prelude, length, MAX_LENGTH);
    }

    /** Returns the body of a whole heap tuple. */
    public static TupleBody of(byte[] tuple) {
        return new TupleBody(tuple, HEADER, tuple.length - HEADER, (tuple[HEADER - 1] & 0xFF) - HEADER);
    }
}
