package pagedyno.codec.columnar;

import static pagedyno.bytes.LittleEndian.longAt;
import static pagedyno.bytes.LittleEndian.putLong;

import pagedyno.bytes.Lanes;

/**
 * XORs words with earlier ones, and keeps for each a mask byte and the bytes that are not zero. No loop here has a
 * branch that depends on the data. Each returns where the kept bytes end, and may touch 8 bytes beyond.
 */
final class Masks {
    private Masks() {}

    /** Against the word a fixed distance before; distance 0 stands for zeros. */
    static int pack(
            byte[] source, int from, int words, int distance, byte[] masks, int masksAt, byte[] packed, int to) {
        long used = distance == 0 ? 0 : -1;
        int out = to;
        for (int word = 0; word < words; word++) {
            int at = from + Long.BYTES * word;
            out = keep(longAt(source, at) ^ (longAt(source, at - distance) & used), masks, masksAt + word, packed, out);
        }
        return out;
    }

    static int unpack(
            byte[] packed, int from, byte[] masks, int masksAt, int words, int distance, byte[] target, int to) {
        long used = distance == 0 ? 0 : -1;
        int in = from;
        for (int word = 0; word < words; word++) {
            int at = to + Long.BYTES * word;
            int mask = masks[masksAt + word] & 0xFF;
            putLong(
                    target,
                    at,
                    Long.expand(longAt(packed, in), Lanes.spread(mask)) ^ (longAt(target, at - distance) & used));
            in += Integer.bitCount(mask);
        }
        return in;
    }

    /** Against the word that {@code distances} names, in bytes, for each. */
    static int pack(
            byte[] source, int from, int words, char[] distances, byte[] masks, int masksAt, byte[] packed, int to) {
        int out = to;
        for (int word = 0; word < words; word++) {
            int at = from + Long.BYTES * word;
            out = keep(longAt(source, at) ^ longAt(source, at - distances[word]), masks, masksAt + word, packed, out);
        }
        return out;
    }

    static int unpack(
            byte[] packed, int from, byte[] masks, int masksAt, int words, char[] distances, byte[] target, int to) {
        int in = from;
        for (int word = 0; word < words; word++) {
            int at = to + Long.BYTES * word;
            int mask = masks[masksAt + word] & 0xFF;
            putLong(
                    target,
                    at,
                    Long.expand(longAt(packed, in), Lanes.spread(mask)) ^ longAt(target, at - distances[word]));
            in += Integer.bitCount(mask);
        }
        return in;
    }

    private static int keep(long difference, byte[] masks, int maskAt, byte[] packed, int out) {
        long tops = Lanes.nonZero(difference);
        masks[maskAt] = (byte) Long.compress(tops, Lanes.TOPS);
        putLong(packed, out, Long.compress(difference, Lanes.fill(tops)));
        return out + Long.bitCount(tops);
    }
}
