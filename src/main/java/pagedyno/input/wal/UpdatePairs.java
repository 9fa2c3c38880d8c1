package pagedyno.input.wal;

import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;
import pagedyno.harness.result.NumberText;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;

/**
 * Rebuilds the old and the new tuple of each UPDATE, as far as earlier images, inserts and updates allow.
 *
 * <pre>
 * H              | u16 infomask2 | u16 infomask | u8 t_hoff |
 * INSERT         main: u16 item, u8 flags                             block 0: H, body
 * MULTI_INSERT   main: u8 flags, pad, u16 count, u16 items...         block 0: for each, 2-aligned: u16 length, H, body
 * UPDATE         main: u32 xmax, u16 old item, u8, u8 flags, u32 xmax, u16 new item; then H and body of the old row
 *                block 0: u16 prefix, u16 suffix, H, bitmap, the columns between; block 1: the old page, if another
 * </pre>
 */
public final class UpdatePairs implements Consumer<WalRecord> {
    private static final int INSERT = 0x00;
    private static final int INPLACE = 0x70;
    private static final int MULTI_INSERT = 0x50;
    private static final int UPDATE_MAIN = 14;
    private static final int HAS_OLD_TUPLE = 0x04;
    private static final int LOGICAL = 0x10;
    private static final int HAS_PREFIX = 0x20;
    private static final int HAS_SUFFIX = 0x40;
    private static final int HAS_EXTERNAL = 0x0004;
    private static final int H = 5;

    /** Receives two whole tuples, in whose headers only the masks and {@code t_hoff} are sure. */
    public interface Sink {
        /** {@code loggedBytes} is what the record spends on the new body where a delta is allowed, and else -1. */
        void update(byte[] old, byte[] updated, int loggedBytes);
    }

    private final KnownTuples known = new KnownTuples();
    private final Sink sink;
    private long updates;
    private long rebuilt;

    public UpdatePairs(Sink sink) {
        this.sink = sink;
    }

    public long updates() {
        return updates;
    }

    public long rebuilt() {
        return rebuilt;
    }

    public String share() {
        return "Both tuples could be rebuilt for " + NumberText.count((double) rebuilt) + " of "
                + NumberText.count(updates, "update")
                + (updates == 0 ? "." : " (" + NumberText.percent((double) rebuilt / (double) updates) + ").");
    }

    @Override
    public void accept(WalRecord record) {
        if (record.link() == WalRecord.Link.NONE) {
            known.forgetAll();
        }
        boolean heap = record.manager() == WalRecord.HEAP;
        for (int i = 0; i < record.blockCount(); i++) {
            if (record.block(i).hasImage() && record.block(i).fork() == 0 && record.manager() <= WalRecord.HEAP) {
                known.putImage(record.block(i));
            }
        }
        updates += record.isUpdate() ? 1 : 0;
        if (record.blockCount() == 0 || (!heap && record.manager() != WalRecord.HEAP2)) {
            return;
        }
        BlockReference block = record.block(0);
        if (record.startsPage() && !block.hasImage()) {
            known.forget(block);
        }
        Optional<Runnable> report = Optional.empty();
        try {
            if (record.isUpdate()) {
                report = update(record, block);
            } else if (!block.hasImage()) {
                change(record, block, heap);
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException shorterThanItSays) {
            known.forget(block);
        }
        // Apart, so that a bug in the sink cannot pass for a bad record.
        report.ifPresent(Runnable::run);
    }

    private void change(WalRecord record, BlockReference block, boolean heap) {
        if (heap && record.operation() == INSERT) {
            ByteBuffer data = block.data();
            known.put(block, record.mainData().getChar(0), tuple(data, data.remaining() - H));
        } else if (heap && record.operation() == INPLACE) {
            known.put(block, record.mainData().getChar(0), Optional.empty());
        } else if (!heap && record.operation() == MULTI_INSERT) {
            ByteBuffer main = record.mainData();
            ByteBuffer data = block.data();
            for (int i = 0; i < main.getChar(2); i++) {
                int length = data.position((data.position() + 1) & ~1).getChar();
                known.put(block, record.startsPage() ? i + 1 : main.getChar(4 + 2 * i), tuple(data, length));
            }
        }
    }

    /** Returns what tells the sink, where both tuples are known. */
    private Optional<Runnable> update(WalRecord record, BlockReference block) {
        ByteBuffer main = record.mainData();
        int flags = main.get(7);
        int newItem = main.getChar(12);
        boolean samePage = !record.leavesPage();
        Optional<byte[]> old = known.get(samePage ? block : record.block(1), main.getChar(4));
        Optional<byte[]> updated = block.hasImage() ? known.get(block, newItem) : updated(block.data(), flags, old);
        if (!block.hasImage()) {
            known.put(block, newItem, updated);
        }
        // A logged old row has its TOAST values inlined, and so differs from the one on the page.
        if (old.isEmpty()
                && (flags & HAS_OLD_TUPLE) != 0
                && updated.filter(tuple -> (u16At(tuple, Tuples.INFOMASK_AT) & HAS_EXTERNAL) == 0)
                        .isPresent()) {
            old = tuple(main.position(UPDATE_MAIN), main.remaining() - H);
        }
        boolean allowsDelta = samePage && !block.hasImage() && (flags & LOGICAL) == 0;
        return old.flatMap(before -> updated.map(after -> () -> {
            rebuilt++;
            sink.update(before, after, allowsDelta ? block.dataLength() - H : -1);
        }));
    }

    private static Optional<byte[]> updated(ByteBuffer data, int flags, Optional<byte[]> known) {
        int prefix = (flags & HAS_PREFIX) == 0 ? 0 : data.getChar();
        int suffix = (flags & HAS_SUFFIX) == 0 ? 0 : data.getChar();
        if (prefix + suffix == 0) {
            return tuple(data, data.remaining() - H);
        }
        return known.filter(old -> prefix + suffix <= old.length - (old[Tuples.HOFF_AT] & 0xFF))
                .flatMap(old -> {
                    int head = H + (data.get(data.position() + H - 1) & 0xFF) - Tuples.HEADER;
                    ByteBuffer whole = ByteBuffer.allocate(data.remaining() + prefix + suffix)
                            .put(data.slice(data.position(), head))
                            .put(old, old[Tuples.HOFF_AT] & 0xFF, prefix)
                            .put(data.position(data.position() + head))
                            .put(old, old.length - suffix, suffix)
                            .flip();
                    return tuple(whole, whole.remaining() - H);
                });
    }

    /** Reads H and a body. It is empty for a tuple that no page could hold. */
    private static Optional<byte[]> tuple(ByteBuffer data, int bodyLength) {
        if (bodyLength < 0 || Tuples.HEADER + bodyLength > Pages.SIZE) {
            return Optional.empty();
        }
        byte[] tuple = new byte[Tuples.HEADER + bodyLength];
        data.get(tuple, Tuples.INFOMASK2_AT, H + bodyLength);
        return Tuples.isWhole(tuple) ? Optional.of(tuple) : Optional.empty();
    }
}
