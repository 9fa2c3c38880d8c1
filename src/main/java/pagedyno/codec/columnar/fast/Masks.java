package pagedyno.codec.columnar.fast;

/**
 * Restores words from a mask byte each, the bytes that it names, and an earlier word. Each call returns where those bytes end.
 */
final class Masks {

    private Masks() {}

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
        return Residues.restore(work, in, mask, at - distance, at);
    }
}
