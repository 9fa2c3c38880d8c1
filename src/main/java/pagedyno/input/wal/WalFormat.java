package pagedyno.input.wal;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import pagedyno.harness.result.Failure;
import pagedyno.kernel.page.Pages;

/**
 * What all WAL of one cluster shares, from the header that opens each segment.
 *
 * <pre>
 * 0       2      4          8              16        20    24          32             36          40
 * | magic | info | timeline | page address | rem_len | pad | system id | segment size | page size |
 * |                 on every page                          |     on a segment's first page only   |
 * </pre>
 */
public record WalFormat(int magic, long systemId, int segmentSize) {
    static final int INFO_AT = 2;
    static final int TIMELINE_AT = 4;
    static final int ADDRESS_AT = 8;
    static final int REMAINING_AT = 16;
    static final int SHORT_HEADER = 24;
    static final int LONG_HEADER = 40;
    static final int CONTINUES = 0x1;
    private static final int IS_LONG = 0x2;
    private static final int FIRST_VERSION = 13;
    private static final int MAGIC_OF_19 = 0xD122;
    private static final List<Integer> MAGICS = List.of(0xD106, 0xD10D, 0xD110, 0xD113, 0xD116, 0xD118, MAGIC_OF_19);

    /** Reads a segment's header. It is empty for bytes that are none, and refuses a kind of WAL that is not read. */
    static Optional<WalFormat> of(byte[] head, String file) {
        if (head.length < LONG_HEADER
                || (u16At(head, 0) & 0xFE00) != 0xD000
                || (u16At(head, INFO_AT) & (0xFFF0 | IS_LONG)) != IS_LONG) {
            return Optional.empty();
        }
        int size = intAt(head, 32);
        int pageSize = intAt(head, 36);
        if (Integer.bitCount(size) != 1 || size < 1 << 20 || Integer.bitCount(pageSize) != 1) {
            return Optional.empty();
        }

        if (pageSize != Pages.SIZE) {
            throw new Failure(file + ": WAL pages of " + pageSize + " bytes are not read, only those of 8192");
        }
        return Optional.of(new WalFormat(u16At(head, 0), longAt(head, 24), size));
    }

    boolean isKnown() {
        return MAGICS.contains(magic);
    }

    void refuseIfUnknown(String file) {
        if (!isKnown()) {
            throw new Failure("%s: WAL of an unknown version (magic 0x%04X): PostgreSQL 13 to 19 are read"
                    .formatted(file, magic));
        }
    }

    /** One bit is damage. Another cluster or version differs in many. */
    boolean differsByOneBit(WalFormat other) {
        return Integer.bitCount(magic ^ other.magic) + Long.bitCount(systemId ^ other.systemId) == 1
                && segmentSize == other.segmentSize;
    }

    public int version() {
        return FIRST_VERSION + MAGICS.indexOf(magic);
    }

    /** The flag of a page that was written over the lost tail of a record. */
    int overwrites() {
        return magic >= MAGIC_OF_19 ? 0x4 : 0x8;
    }

    /** A short header on timeline 1, for a page that opens with so many bytes of a record. */
    public byte[] pageHeader(long address, int remaining) {
        return ByteBuffer.wrap(new byte[SHORT_HEADER])
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort((short) magic)
                .putShort((short) (remaining > 0 ? CONTINUES : 0))
                .putInt(1)
                .putLong(address)
                .putInt(remaining)
                .array();
    }

    int headerSize(long pageAddress) {
        return (pageAddress & (segmentSize - 1)) == 0 ? LONG_HEADER : SHORT_HEADER;
    }

    /** Rounds up to the start of a segment. */
    long nextSegment(long lsn) {
        return (lsn + segmentSize - 1) & -(long) segmentSize;
    }

    public static String lsn(long position) {
        return String.format(Locale.ROOT, "%X/%08X", position >>> 32, (int) position);
    }

    /** Reads what {@link #lsn(long)} writes. No server gets beyond 7FFFFFFF/FFFFFFFF. */
    public static OptionalLong parseLsn(String text) {
        String[] halves = text.split("/", -1);
        return text.matches("\\p{XDigit}{1,8}/\\p{XDigit}{1,8}")
                ? OptionalLong.of(Math.min(Integer.MAX_VALUE, Long.parseLong(halves[0], 16)) << 32
                        | Long.parseLong(halves[1], 16))
                : OptionalLong.empty();
    }
}
