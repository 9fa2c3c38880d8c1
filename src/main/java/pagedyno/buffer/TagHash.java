package pagedyno.buffer;

import static java.lang.Integer.rotateLeft;

/** PostgreSQL's {@code hash_bytes}, a variant of Jenkins' lookup3, for the 20 bytes of a buffer tag. */
public final class TagHash {
    /** The golden ratio, the length, and PostgreSQL's own constant. */
    private static final int SEED = 0x9E3779B9 + 20 + 3923095;

    private TagHash() {}

    public static int of(long space, long file, int block) {
        int a = SEED + (int) space;
        int b = SEED + (int) (space >>> 32);
        int c = SEED + (int) file;
        a = (a - c) ^ rotateLeft(c, 4);
        c += b;
        b = (b - a) ^ rotateLeft(a, 6);
        a += c;
        c = (c - b) ^ rotateLeft(b, 8);
        b += a;
        a = (a - c) ^ rotateLeft(c, 16);
        c += b;
        b = (b - a) ^ rotateLeft(a, 19);
        a += c;
        c = (c - b) ^ rotateLeft(b, 4);
        b += a + block;
        a += (int) (file >>> 32);
        c = (c ^ b) - rotateLeft(b, 14);
        a = (a ^ c) - rotateLeft(c, 11);
        b = (b ^ a) - rotateLeft(a, 25);
        c = (c ^ b) - rotateLeft(b, 16);
        a = (a ^ c) - rotateLeft(c, 4);
        b = (b ^ a) - rotateLeft(a, 14);
        return (c ^ b) - rotateLeft(b, 24);
    }
}
