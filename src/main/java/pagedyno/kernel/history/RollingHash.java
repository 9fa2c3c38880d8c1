package pagedyno.kernel.history;

/** pglz's shift-and-XOR hash of the last four unsigned bytes, updated a byte at a time. */
public final class RollingHash {
    private RollingHash() {}

    public static int roll(int hash, byte leaving, byte entering) {
        return (hash ^ (leaving & 0xFF) << 6) << 2 ^ (entering & 0xFF);
    }
}
