package pagedyno.buffer;

/**
 * A relation's file. Hot loops carry a buffer tag as two words and a block number, in the tag's own byte order.
 *
 * <pre>
 * | tablespace | database | relfilenumber | fork | block |     u32 each
 * |         space         |         file         |
 * </pre>
 */
public record Relation(int tablespace, int database, int number) {
    public static final int FORKS = 4;

    public long space() {
        return (long) database << 32 | Integer.toUnsignedLong(tablespace);
    }

    public long file(int fork) {
        return (long) fork << 32 | Integer.toUnsignedLong(number);
    }

    /** PostgreSQL's order: by number, database and tablespace, unsigned. */
    int compareTo(long space, int otherNumber) {
        return number != otherNumber
                ? Integer.compareUnsigned(number, otherNumber)
                : Long.compareUnsigned(space(), space);
    }
}
