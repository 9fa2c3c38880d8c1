package pagedyno.input.wal;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What the record of a commit or a rollback names. Each part after the flags is there only if its flag is set.
 *
 * <pre>
 * | i64 time | u32 flags | 0x01: database, tablespace | 0x02: count, subtransactions | 0x04: count, dropped files |
 * | 0x100: count, dropped statistics | 0x08: count, invalidations | 0x10: the prepared transaction |
 * </pre>
 *
 * @param xids the transaction and its subtransactions
 */
public record Outcome(List<Integer> xids, List<File> dropped) {
    private static final int HAS_FLAGS = 0x80;

    /** {@code space} is as in a {@link BlockReference}. */
    public record File(long space, int number) {}

    /** Of a record that is longer than the reader keeps, it takes what is there. */
    public static Outcome of(WalRecord record, int version) {
        if ((record.info() & HAS_FLAGS) == 0) {
            return new Outcome(List.of(record.xid()), List.of());
        }
        Outcome outcome = new Outcome(new ArrayList<>(List.of(record.xid())), new ArrayList<>());
        ByteBuffer data = record.mainData();
        try {
            int flags = data.position(Long.BYTES).getInt();
            data.position(data.position() + 8 * (flags & 0x01));
            for (int count = count(data, flags, 0x02); count > 0; count--) {
                outcome.xids.add(data.getInt());
            }
            for (int count = count(data, flags, 0x04); count > 0; count--) {
                outcome.dropped.add(new File(data.getLong(), data.getInt()));
            }
            int statistics = count(data, flags, 0x100) * (version >= 18 ? 16 : 12);
            int invalidations = count(data.position(data.position() + statistics), flags, 0x08) * 16;
            if ((flags & 0x10) != 0) {
                outcome.xids.add(data.position(data.position() + invalidations).getInt());
            }
        } catch (BufferUnderflowException | IllegalArgumentException cutShort) {
            // What was read counts.
        }
        return outcome;
    }

    private static int count(ByteBuffer data, int flags, int flag) {
        return (flags & flag) == 0 ? 0 : data.getInt();
    }
}
