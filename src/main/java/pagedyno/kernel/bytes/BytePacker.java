package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.lang.invoke.MethodHandles;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Packs and spreads groups of 64 bytes, given a bit for each byte. AVX-512's VBMI2 does a group with one instruction.
 * Other processors shuffle one or two words at a time. It may be used only where {@link Processor#PACKS}.
 */
public final class BytePacker {
    private static final VectorSpecies<Byte> GROUP = ByteVector.SPECIES_512;
    private static final VectorSpecies<Byte> PAIR = ByteVector.SPECIES_128;
    private static final VectorSpecies<Byte> WORD = ByteVector.SPECIES_64;
    private static final Outlined PACK =
            new Outlined(MethodHandles.lookup(), Processor.HAS_VBMI2 ? "packGroups" : "packWords", 4);
    private static final Outlined SPREAD =
            new Outlined(MethodHandles.lookup(), Processor.HAS_VBMI2 ? "spreadGroups" : "spreadPairs", 4);

    /** By mask: the places of its bytes. */
    private static final byte[] KEPT = new byte[256 * Long.BYTES];

    /**
     * By the first and by the second mask of a pair of words. Their sum has the place from which each byte comes, and is
     * negative for a zero.
     */
    private static final byte[] FIRST = new byte[256 * 16];

    private static final byte[] SECOND = new byte[256 * 16];

    static {
        for (int mask = 0; mask < 256; mask++) {
            for (int place = 0, rank = 0; place < Long.BYTES; place++) {
                boolean isKept = (mask >> place & 1) != 0;
                FIRST[16 * mask + place] =
                        SECOND[16 * mask + Long.BYTES + place] = isKept ? (byte) rank : Byte.MIN_VALUE;
                FIRST[16 * mask + Long.BYTES + place] = (byte) Integer.bitCount(mask);
                if (isKept) {
                    KEPT[Long.BYTES * mask + rank++] = (byte) place;
                }
            }
        }
    }

    private BytePacker() {}

    /** Appends the bytes that are not zero, which the masks name. Returns where they end, and may write 64 more. */
    public static int pack(byte[] bytes, int from, int masks, int groups, int to) {
        return PACK.run(bytes, from, masks, groups, to);
    }

    static int packGroups(byte[] bytes, int from, int masks, int groups, int to) {
        int out = to;
        for (int i = 0; i < groups; i++) {
            ByteVector vector = ByteVector.fromArray(GROUP, bytes, from + 64 * i);
            VectorMask<Byte> kept = vector.compare(VectorOperators.NE, 0);
            vector.compress(kept).intoArray(bytes, out);
            out += kept.trueCount();
        }
        return out;
    }

    static int packWords(byte[] bytes, int from, int masks, int groups, int to) {
        int out = to;
        for (int word = 0, end = Byte.SIZE * (groups & 0xFF); word < end; word++) {
            int mask = bytes[masks + word] & 0xFF;
            ByteVector.fromArray(WORD, KEPT, Long.BYTES * mask)
                    .selectFrom(ByteVector.fromArray(WORD, bytes, from + Long.BYTES * word))
                    .intoArray(bytes, out);
            out += Integer.bitCount(mask);
        }
        return out;
    }

    /** Undoes that. Returns where the packed bytes end. */
    public static int spread(byte[] bytes, int from, int masks, int groups, int to) {
        return SPREAD.run(bytes, from, masks, groups, to);
    }

    static int spreadGroups(byte[] bytes, int from, int masks, int groups, int to) {
        int in = from;
        for (int i = 0; i < groups; i++) {
            long mask = longAt(bytes, masks + Long.BYTES * i);
            ByteVector.fromArray(GROUP, bytes, in)
                    .expand(VectorMask.fromLong(GROUP, mask))
                    .intoArray(bytes, to + 64 * i);
            in += Long.bitCount(mask);
        }
        return in;
    }

    static int spreadPairs(byte[] bytes, int from, int masks, int groups, int to) {
        int in = from;
        for (int pair = 0, end = 4 * (groups & 0xFF); pair < end; pair++) {
            int both = u16At(bytes, masks + 2 * pair);
            ByteVector order = ByteVector.fromArray(PAIR, FIRST, 16 * (both & 0xFF))
                    .add(ByteVector.fromArray(PAIR, SECOND, 16 * (both >>> 8)));
            order.selectFrom(ByteVector.fromArray(PAIR, bytes, in))
                    .blend((byte) 0, order.lt((byte) 0))
                    .intoArray(bytes, to + 16 * pair);
            in += Integer.bitCount(both);
        }
        return in;
    }
}
