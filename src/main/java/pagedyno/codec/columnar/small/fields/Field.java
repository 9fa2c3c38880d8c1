package pagedyno.codec.columnar.small.fields;

/**
 * The format of a group's fields. Three bits name each step of the walk through its tuples.
 *
 * <pre>
 * 0-3  [a field of 1, 2, 4 or 8 bytes]. For 4 and 8 a bit comes first: remember this field. If it is set, 3 bits say
 *      that the field is less the one remembered so many before, or 0
 * 4    2 bits n: zeros up to a multiple of 2^n
 * 5    [a varlena of up to 8 bytes, with its header]
 * 6    [kind and length of a varlena or name]; its bytes are in the tail
 * 7    [bytes left]; those are in the tail. It ends the group
 * </pre>
 */
final class Field {
    static final int PAD = 4;
    static final int TINY = 5;
    static final int TEXT = 6;
    static final int REST = 7;
    static final int STEP_BITS = 3;

    /** So many fields are remembered. */
    static final int RECENT = 8;

    /** The kinds of text lie above its length. With none, it has the shortest header that holds the length. */
    static final int LENGTH = (1 << 13) - 1;

    static final int LONG_HEADER = 1 << 13;
    static final int COMPRESSED = 2 << 13;
    static final int EXTERNAL = 3 << 13;

    /** The catalogs' type {@code name}, which has no header, and is filled up with zeros. */
    static final int NAME = 4 << 13;

    static final int NAME_BYTES = 64;

    /** A one-byte header holds lengths below this. */
    static final int SHORT_LIMIT = 127;

    private Field() {}
}
