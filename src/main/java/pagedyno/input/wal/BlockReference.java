package pagedyno.input.wal;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.page.Pages;

/**
 * A record's reference to a page. It is a view, which the reader reuses.
 *
 * <pre>
 * | u8 flags, fork | u16 data length | image header, if any | tablespace, database, file: unless the same | u32 block |
 *
 * image header:  | u16 stored length | u16 hole offset | u8 info | u16 hole length: only if compressed and holed |
 * </pre>
 */
public final class BlockReference {
    private static final int HAS_IMAGE = 0x10;
    private static final int HAS_DATA = 0x20;
    private static final int WILL_INIT = 0x40;
    private static final int SAME_RELATION = 0x80;
    private static final int HAS_HOLE = 0x01;

    private final int version;
    private byte[] bytes = new byte[0];
    private int id;
    private int flags;
    private long space;
    private int file;
    private int number;
    private int payloadAt;
    private int dataLength;
    private int storedLength;
    private int holeOffset;
    private int holeLength;
    private int imageHeaderAt;
    private boolean oversized;
    private Compression compression = Compression.OFF;

    BlockReference(int version) {
        this.version = version;
    }

    /** Returns where the next header starts, or -1 for a malformed one. */
    int parse(int blockId, byte[] source, int from, int limit, @Nullable BlockReference before) {
        oversized = false;
        // No header is shorter, and the tests below keep as much in hand.
        if (limit - from < 7) {
            return -1;
        }
        id = blockId;
        flags = source[from] & 0xFF;
        dataLength = u16At(source, from + 1);
        storedLength = 0;
        int at = from + 3;
        if (hasImage()) {
            at = limit - at < 9 ? -1 : parseImage(source, at);
        }
        boolean sameRelation = (flags & SAME_RELATION) != 0;
        if (at < 0 || limit - at < (sameRelation ? 4 : 16) || ((flags & HAS_DATA) != 0) != (dataLength > 0)) {
            return -1;
        }
        if (!sameRelation) {
            space = longAt(source, at);
            file = intAt(source, at + 8);
            at += 12;
        } else if (before != null) {
            space = before.space;
            file = before.file;
        } else {
            return -1;
        }
        number = intAt(source, at);
        return at + 4;
    }

    private int parseImage(byte[] source, int at) {
        imageHeaderAt = at;
        storedLength = u16At(source, at);
        holeOffset = u16At(source, at + 2);
        boolean holed = (source[at + 4] & HAS_HOLE) != 0;
        compression = Compression.ofImage(source[at + 4], version);
        boolean compressed = compression != Compression.OFF;
        holeLength = !compressed ? Pages.SIZE - storedLength : holed ? u16At(source, at + 5) : 0;
        oversized = storedLength > Pages.SIZE || holeOffset + holeLength > Pages.SIZE;
        boolean sound = (holed ? holeOffset > 0 && holeLength > 0 : holeOffset == 0 && holeLength == 0)
                && holeOffset + holeLength <= Pages.SIZE
                && storedLength > 0
                && !(compressed && storedLength >= Pages.SIZE);
        return sound ? at + (compressed && holed ? 7 : 5) : -1;
    }

    void locate(byte[] source, int at) {
        bytes = source;
        payloadAt = at;
    }

    /** Whether its image cannot be of a page of 8 KB. Only a well-formed record's bytes can be looked at. */
    boolean hasOtherPageSize(boolean wellFormed) {
        if (!wellFormed
                || !hasImage()
                || compression != Compression.OFF
                || holeOffset < Pages.HEADER
                || storedLength < Pages.HEADER) {
            return oversized;
        }
        int word = u16At(bytes, payloadAt + Pages.VERSION_AT);
        return word != Pages.SIZE_AND_VERSION && (word & 0xFF) == 4 && Integer.bitCount(word) == 2;
    }

    int imageHeaderAt() {
        return imageHeaderAt;
    }

    int payloadAt() {
        return payloadAt;
    }

    /** Whether the record builds the page anew, and so needs no image of it. */
    public boolean startsPage() {
        return (flags & WILL_INIT) != 0;
    }

    public int dataLength() {
        return dataLength;
    }

    /** Tells pages apart, all but surely. */
    public long pageHash() {
        long hash = (space * Bits.GOLDEN + ((long) file << 32 | Integer.toUnsignedLong(number))) * Bits.GOLDEN + fork();
        hash = (hash ^ hash >>> 32) * Bits.GOLDEN;
        return hash ^ hash >>> 29;
    }

    /** Where the page had last been changed when its image was taken; 0 where the image does not decompress. */
    public long pageLsn() {
        // The high half comes first.
        return Long.rotateLeft(
                compression == Compression.OFF && storedLength >= Long.BYTES
                        ? longAt(bytes, payloadAt)
                        : image().restore().map(page -> longAt(page, 0)).orElse(0L),
                32);
    }

    public int id() {
        return id;
    }

    int payloadBytes() {
        return storedLength + dataLength;
    }

    /** The tablespace below the database, as they lie in the record. */
    public long space() {
        return space;
    }

    public int file() {
        return file;
    }

    public int fork() {
        return flags & 0x0F;
    }

    int number() {
        return number;
    }

    public boolean hasImage() {
        return (flags & HAS_IMAGE) != 0;
    }

    /** Whether recovery uses the image. */
    boolean imageIsApplied() {
        return (bytes[imageHeaderAt + 4] & (version < 15 ? 0x04 : 0x02)) != 0;
    }

    public Compression compression() {
        return compression;
    }

    public int storedLength() {
        return storedLength;
    }

    /** The image's length without compression, and without its hole. */
    public int rawLength() {
        return Pages.SIZE - holeLength;
    }

    /** How much longer the record would be with this image uncompressed. */
    public int bytesSaved() {
        return rawLength() - storedLength - (compression != Compression.OFF && holeLength > 0 ? 2 : 0);
    }

    /** Copies the image, so that it outlives this view. */
    public Image image() {
        byte[] stored = Arrays.copyOfRange(bytes, payloadAt, payloadAt + storedLength);
        return new Image(compression, stored, holeOffset, holeLength, fork());
    }

    ByteBuffer data() {
        return ByteBuffer.wrap(bytes, payloadAt + storedLength, dataLength)
                .slice()
                .order(ByteOrder.LITTLE_ENDIAN);
    }
}
