package pagedyno.input.wal;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A view of one record, which the reader reuses for the next.
 *
 * <pre>
 * 0         4     8          16     17     18    20    24
 * | tot_len | xid | previous | info | rmid | pad | CRC | headers ... | for each block: image, data | main data |
 *
 * header    0-32: a {@link BlockReference}     252: u32 top-level xid     253: u16 origin
 *           254: u32 length of main data       255: u8 length of main data
 * </pre>
 */
public final class WalRecord {

    /** Commit times count from here. */
    public static final Instant EPOCH = Instant.ofEpochSecond(946_684_800);

    static final int XLOG = 0;
    static final int HEAP2 = 9;
    static final int HEAP = 10;
    private static final int HASH = 12;
    private static final int GIN = 13;
    private static final int GENERIC = 20;
    static final int HEADER = 24;
    static final int PREVIOUS_AT = 8;
    static final int CRC_AT = 20;
    private static final int INFO_AT = 16;
    private static final int MANAGER_AT = 17;
    private static final int FIRST_CUSTOM_MANAGER = 128;
    private static final int MAX_BLOCK_ID = 32;

    /** How a record follows the one that was handed over before it. */
    public enum Link {
        DIRECT,
        /** After what a crash left of an unfinished record. */
        AFTER_DEAD_BYTES,
        /** It is the first, or records are lost between them. */
        NONE
    }

    private final BlockReference[] blocks = new BlockReference[MAX_BLOCK_ID + 1];
    private final int checkpointTimeAt;
    private final boolean pruningSetsVisibility;
    private byte[] bytes = new byte[0];
    private long lsn;
    private Link link = Link.NONE;
    private int length;
    private int info;
    private int manager;
    private int blockCount;
    private int start;
    private int mainAt;
    private int mainLength;
    private int wholeMainLength;

    WalRecord(int version) {
        checkpointTimeAt = version >= 19 ? 72 : 64;
        pruningSetsVisibility = version >= 19;
        Arrays.setAll(blocks, _ -> new BlockReference(version));
    }

    static boolean hasKnownManager(byte[] bytes, int offset) {
        int manager = bytes[offset + MANAGER_AT] & 0xFF;
        return manager < RecordTypes.MANAGER_COUNT || manager >= FIRST_CUSTOM_MANAGER;
    }

    /** Returns whether the record is well formed. Only its first {@code present} bytes are in the array. */
    boolean parse(byte[] source, int offset, int totalLength, int present) {
        bytes = source;
        length = totalLength;
        start = offset;
        info = source[offset + INFO_AT] & 0xF0;
        manager = source[offset + MANAGER_AT] & 0xFF;
        blockCount = 0;
        int limit = offset + present;
        int at = offset + HEADER;
        int blockBytes = 0;
        long mainBytes = 0;
        while (offset + totalLength - at > blockBytes) {
            int id = at < limit ? source[at++] & 0xFF : MAX_BLOCK_ID + 1;
            if (id >= 254) {
                int width = id == 255 ? 1 : 4;
                if (at + width > limit) {
                    return false;
                }
                mainBytes = id == 255 ? source[at] & 0xFF : Integer.toUnsignedLong(intAt(source, at));
                at += width;
                break;
            } else if (id >= 252) {
                at += id == 252 ? 4 : 2;
            } else {
                BlockReference before = blockCount == 0 ? null : blocks[blockCount - 1];
                if (id > MAX_BLOCK_ID || (before != null && id <= before.id())) {
                    return false;
                }
                at = blocks[blockCount].parse(id, source, at, limit, before);
                if (at < 0) {
                    return false;
                }
                blockBytes += blocks[blockCount++].payloadBytes();
            }
        }
        if (offset + totalLength - at != blockBytes + mainBytes || at + blockBytes > limit) {
            return false;
        }
        for (int i = 0; i < blockCount; i++) {
            blocks[i].locate(source, at);
            at += blocks[i].payloadBytes();
        }
        mainAt = at;
        mainLength = limit - at;
        wholeMainLength = (int) mainBytes;
        return true;
    }

    /** Follows {@link #parse}, whose answer it takes. */
    boolean hasOtherPageSize(boolean wellFormed) {
        boolean other = !wellFormed && blockCount < blocks.length && blocks[blockCount].hasOtherPageSize(false);
        for (int i = 0; i < blockCount && wellFormed; i++) {
            other |= blocks[i].hasOtherPageSize(true);
        }
        return other;
    }

    void place(long position, Link toPrevious) {
        lsn = position;
        link = toPrevious;
    }

    public long lsn() {
        return lsn;
    }

    public Link link() {
        return link;
    }

    /** With images, and without page headers or padding. */
    public int length() {
        return length;
    }

    public int manager() {
        return manager;
    }

    public int blockCount() {
        return blockCount;
    }

    public BlockReference block(int index) {
        return blocks[index];
    }

    /** The resource manager's four bits, in the high half of a byte. */
    public int info() {
        return info;
    }

    public int xid() {
        return intAt(bytes, start + Integer.BYTES);
    }

    /** Whether it puts new tuples into a heap, whose index entries then follow. */
    public boolean addsTuples() {
        return isUpdate() || (manager == HEAP && operation() == 0x00) || (manager == HEAP2 && operation() == 0x50);
    }

    /** For an update: whether the new version went to another page. */
    public boolean leavesPage() {
        return blockCount > 1 && blocks[1].id() == 1;
    }

    /** Whether it holds new pages whole, as those of an index build or a rewrite are logged. */
    public boolean logsNewPages() {
        return manager == XLOG && info == 0xB0;
    }

    /**
     * Whether an image is logged whatever the checkpoints do. These are the uses of {@code REGBUF_FORCE_IMAGE}: new pages,
     * a hash index's SPLIT_PAGE, GIN's SPLIT and VACUUM_PAGE, and any generic record, which does not say when it forced one.
     * {@code wal_consistency_checking} adds images too.
     */
    public boolean forcesImage(BlockReference block) {
        return logsNewPages()
                || (manager == HASH && info == 0x50)
                || (manager == GIN && (info == 0x40 || (info == 0x30 && block.id() < 3)))
                || manager == GENERIC
                || !block.imageIsApplied();
    }

    /** Whether it holds nothing but an image for the sake of hint bits. */
    public boolean isHintImage() {
        return manager == XLOG && info == 0xA0;
    }

    /**
     * Whether a page is logged only for its hint bits: also the heap page that {@code VACUUM} marks all-visible. From
     * version 19 on that is a PRUNE record whose flags name no tuple to freeze, redirect or remove.
     */
    public boolean onlyHints(BlockReference block) {
        if (manager != HEAP2) {
            return isHintImage();
        }
        boolean prunes = operation() >= 0x10 && operation() <= 0x30 && mainLength > 0;
        return pruningSetsVisibility
                ? prunes && block.id() == 0 && (bytes[mainAt] & 0xF0) == 0
                : operation() == 0x40 && block.id() == 1;
    }

    /** The bytes of the whole old row, which follows the main data of an update (14 bytes) or a delete (8). */
    public int oldRowBytes() {
        int flags = manager == HEAP && mainLength > 8 ? bytes[mainAt + 7] : 0;
        if (isUpdate()) {
            return (flags & 0x04) == 0 ? 0 : Math.max(0, wholeMainLength - 14);
        }
        return operation() == 0x10 && (flags & 0x02) != 0 ? wholeMainLength - 8 : 0;
    }

    /** Whether it inserts a row that ON CONFLICT may yet take back, or takes one back. */
    public boolean isSpeculative() {
        return manager == HEAP && (operation() == 0x00 ? hasFlag(2, 0x04) : operation() == 0x10 && hasFlag(7, 0x08));
    }

    /** Whether it deletes a row that an update moves to another partition. */
    public boolean movesRow() {
        return manager == HEAP && operation() == 0x10 && hasFlag(7, 0x10);
    }

    private boolean hasFlag(int at, int flag) {
        return at < mainLength && (bytes[mainAt + at] & flag) != 0;
    }

    /** For the record that creates a file. */
    public Optional<Outcome.File> createdFile() {
        return mainLength < 12
                ? Optional.empty()
                : Optional.of(new Outcome.File(longAt(bytes, mainAt), intAt(bytes, mainAt + 8)));
    }

    /** For a record of exclusive locks, each with its transaction, database and relation: the last two, such as 5/16384. */
    public List<String> lockedRelations() {
        return IntStream.iterate(mainAt + 4, at -> at + 12 <= mainAt + mainLength, at -> at + 12)
                .mapToObj(at -> Integer.toUnsignedString(intAt(bytes, at + 4)) + "/"
                        + Integer.toUnsignedString(intAt(bytes, at + 8)))
                .toList();
    }

    /** Returns where a checkpoint began, if this record ends one or, from version 17 on, begins one; and else 0. */
    public long redoPoint() {
        return isCheckpoint() ? longAt(bytes, mainAt) : manager == XLOG && info == 0xE0 ? lsn : 0;
    }

    public boolean isCheckpoint() {
        return manager == XLOG && info <= 0x10 && mainLength >= checkpointTimeAt + Long.BYTES;
    }

    /** For a checkpoint: when it began, in seconds since 1970. */
    public long checkpointSeconds() {
        return longAt(bytes, mainAt + checkpointTimeAt);
    }

    /** Appends its bytes, without main data beyond what the reader keeps. */
    public void copyTo(ByteArrayOutputStream out) {
        out.write(bytes, start, mainAt + mainLength - start);
    }

    /** Where a block's image header and its image lie within the record. */
    public int imageHeaderOffset(BlockReference block) {
        return block.imageHeaderAt() - start;
    }

    public int imageOffset(BlockReference block) {
        return block.payloadAt() - start;
    }

    /** Whether the rest of the segment is padding. */
    public boolean isSwitch() {
        return manager == 0 && info == 0x40;
    }

    public boolean isUpdate() {
        return manager == HEAP && (operation() == 0x20 || isHotUpdate());
    }

    public boolean isHotUpdate() {
        return manager == HEAP && operation() == 0x40;
    }

    /** Returns the time of a commit, in microseconds since 2000; or 0 for another record. */
    public long commitMicros() {
        return manager == 1 && (operation() == 0x00 || operation() == 0x30) && mainLength >= Long.BYTES
                ? longAt(bytes, mainAt)
                : 0;
    }

    int operation() {
        return info & 0x70;
    }

    /** For heap records. */
    boolean startsPage() {
        return (info & 0x80) != 0;
    }

    ByteBuffer mainData() {
        return ByteBuffer.wrap(bytes, mainAt, mainLength).slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
