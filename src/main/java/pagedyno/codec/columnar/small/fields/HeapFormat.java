package pagedyno.codec.columnar.small.fields;

import pagedyno.kernel.bytes.BitMoves;
import pagedyno.kernel.page.Pages;

/**
 * A heap page of {@code page-small}. [Brackets] mark a {@link Column}. The first byte of other pieces is a multiple of 4.
 *
 * <pre>
 * | u8 0xFF | u16 where the tail starts | 9 bits line pointers | 11 bits row stride | 4 numbers of the page header | hole |
 * | [lp_flags] | [redirect targets] | [tuples in page order] |              offsets and lengths follow from the tuples
 * | [xmin] | [xmax] | [cid, ctid block] | [ctid item less own item] | [infomask flags] | [group] |
 * | for each group: [attributes, t_hoff, first null byte], {@link Field}s | [padding is dirty] | {@link TextCoder tail} |
 * </pre>
 *
 * A group holds the tuples with one null bitmap, and group 0 those with too few of their kind. The hole is a number: how
 * many bytes of free space the piece has. They open the tail.
 */
final class HeapFormat {
    static final int MARK = 0xFF;
    static final int MOST_GROUPS = 16;
    static final int POINTER_BITS = 9;
    static final int STRIDE_BITS = 11;

    /** The decoder builds each tuple in a row of its own, and all rows must fit into this. */
    static final int ROWS_BYTES = 1 << 17;

    /** A tuple's header and the first byte of its null bitmap, which are coded apart from its fields. */
    static final int FIXED_BYTES = 24;

    /** Of the last word of those: the bits that follow from its nulls, and the other flags. */
    static final long SHAPE = 0xFFFF_0003_07FF_0000L;

    static final long STATUS = ~SHAPE & ~0xFFFFL;
    static final BitMoves SHAPE_BITS = BitMoves.of(SHAPE);
    static final BitMoves STATUS_BITS = BitMoves.of(STATUS);

    /** The LSN, the checksum with the flags, and {@code pd_prune_xid}. */
    static final int[] HEADER_FIELDS = {0, 4, 8, Pages.PRUNE_XID_AT};

    private HeapFormat() {}
}
