package pagedyno.kernel.history;

import static pagedyno.kernel.bytes.LittleEndian.intAt;

import java.util.zip.CRC32C;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Kernels;

/** Gives each position of a block a slot, from the four bytes that start there. */
public interface PositionHash {
    /** Both arrays have {@link Kernels#OVERRUN} to spare. */
    void hash(byte[] bytes, int count, int bits, int[] slots);

    /** The kind that {@code pglz-fast} and {@code delta-lz} use. */
    static PositionHash multiplicative() {
        return (bytes, count, bits, slots) -> {
            for (int at = 0; at < count; at++) {
                slots[at] = SlotTable.slot(intAt(bytes, at), Bits.GOLDEN_INT, bits);
            }
        };
    }

    /** The same slots, many positions at once. */
    static PositionHash vector() {
        Kernels kernels = Kernels.vector();
        return (bytes, count, bits, slots) -> kernels.multiplyWords(bytes, count, Bits.GOLDEN_INT, bits, slots);
    }

    /** What the chunkwise delta encoder uses. It has 14 bits to give. */
    static PositionHash rolling() {
        return (bytes, count, bits, slots) -> {
            int hash = 0;
            for (int at = 0; at < 4; at++) {
                hash = RollingHash.roll(hash, (byte) 0, bytes[at]);
            }
            for (int at = 0; at < count; at++) {
                slots[at] = hash & ((1 << bits) - 1);
                hash = RollingHash.roll(hash, bytes[at], bytes[at + 4]);
            }
        };
    }

    /**
     * CRC-32C by four table lookups. Java reaches the CPU's instruction only through a call meant for long input. A CRC
     * is linear, so the JDK's own gives the tables.
     */
    static PositionHash crc32c() {
        int[] table = new int[4 * 256];
        for (int entry = 0; entry < table.length; entry++) {
            byte[] word = new byte[4];
            word[entry >> 8] = (byte) entry;
            CRC32C crc = new CRC32C();
            crc.update(word);
            table[entry] = (int) crc.getValue();
        }
        int ofZeros = table[0];
        return (bytes, count, bits, slots) -> {
            for (int at = 0; at < count; at++) {
                int word = intAt(bytes, at);
                int crc = table[word & 0xFF]
                        ^ table[256 + (word >>> 8 & 0xFF)]
                        ^ table[512 + (word >>> 16 & 0xFF)]
                        ^ table[768 + (word >>> 24)];
                slots[at] = (crc ^ ofZeros) & ((1 << bits) - 1);
            }
        };
    }
}
