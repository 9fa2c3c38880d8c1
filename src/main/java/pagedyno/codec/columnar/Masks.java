package pagedyno.codec.columnar;

import static pagedyno.bytes.LittleEndian.longAt;
import static pagedyno.bytes.LittleEndian.putLong;

import java.util.stream.IntStream;
import pagedyno.bytes.Lanes;

/**
 * XORs words with earlier ones, and keeps for each a mask byte and the bytes that are not zero. No loop here has a
 * branch that depends on the data. Each returns where the kept bytes end, and may touch 8 bytes beyond. Masks, kept
 * bytes and distances share one array: with one for each, C2 spilled registers for every word.
 */
final class Masks {
    private static final long[] SPREAD =
            IntStream.range(0, 256).mapToLong(Lanes::spread).toArray();

    private Masks() {}

    static int packAgainstZeros(byte[] source, int from, int words, byte[] work, int masksAt, int to) {
        int out = to;
        for (int word = 0; word < words; word++) {
            out = keep(longAt(source, from + Long.BYTES * word), work, masksAt + word, out);
        }
        return out;
    }

    /** Against the word so many bytes before. */
    static int pack(byte[] source, int from, int words, int distance, byte[] work, int masksAt, int to) {
        int out = to;
        for (int word = 0; word < words; word++) {
            int at = from + Long.BYTES * word;
            out = keep(longAt(source, at) ^ longAt(source, at - distance), work, masksAt + word, out);
        }
        return out;
    }

    /** Each mask's place holds, until the mask takes it, how many words before the reference lies. */
    static int packByItem(byte[] source, int from, int words, byte[] work, int masksAt, int to) {
        int out = to;
        for (int word = 0; word < words; word++) {
            int at = from + Long.BYTES * word;
            int distance = Long.BYTES * (work[masksAt + word] & 0xFF);
            out = keep(longAt(source, at) ^ longAt(source, at - distance), work, masksAt + word, out);
        }
        return out;
    }

    private static int keep(long difference, byte[] work, int maskAt, int out) {
        long tops = Lanes.nonZero(difference);
        work[maskAt] = (byte) Long.compress(tops, Lanes.TOPS);
        putLong(work, out, Long.compress(difference, Lanes.fill(tops)));
        return out + Long.bitCount(tops);
    }

    static int unpack(byte[] work, int from, int masksAt, int words, int distance, int to) {
        int in = from;
        for (int word = 0; word < words; word++) {
            in = restore(work, in, work[masksAt + word] & 0xFF, to + Long.BYTES * word, distance);
        }
        return in;
    }

    /** The distances, in words, lie {@code gap} bytes after their masks. */
    static int unpackByItem(byte[] work, int from, int masksAt, int words, int gap, int to) {
        int in = from;
        for (int word = 0; word < words; word++) {
            int distance = Long.BYTES * (work[masksAt + word + gap] & 0xFF);
            in = restore(work, in, work[masksAt + word] & 0xFF, to + Long.BYTES * word, distance);
        }
        return in;
    }

    private static int restore(byte[] work, int in, int mask, int at, int distance) {
        putLong(work, at, Long.expand(longAt(work, in), SPREAD[mask]) ^ longAt(work, at - distance));
        return in + Integer.bitCount(mask);
    }
}
