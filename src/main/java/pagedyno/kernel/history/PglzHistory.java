package pagedyno.kernel.history;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;

import java.util.Arrays;
import pagedyno.kernel.bytes.Matches;

/**
 * pglz's history: chains of earlier positions under its shift-and-XOR hash. It picks the matches that PostgreSQL's C
 * picks, while visiting few of the candidates. Three facts allow that:
 *
 * <ul>
 *   <li>The C enters every position, matched or not, so all chains can be linked up front in one tight loop.
 *   <li>A better match must also agree on the four bytes that end just past the best one so far. Their chain is mostly
 *       short or empty, so the search goes on there.
 *   <li>Whether the C would have come as far as a candidate follows from its rank in the bucket.
 * </ul>
 */
public final class PglzHistory {
    /** The most bytes that one {@link #load} takes. */
    public static final int CAPACITY = 1 << 15;

    /** The position of the first loaded byte. Position 0, the end of every chain, is thus always out of reach. */
    public static final int FIRST = 4096;

    public static final int MAX_DISTANCE = 4094;
    public static final int MAX_LENGTH = 273;

    private static final int POSITION = 0xFFFF;

    /** Padded, so that comparisons need no test for the end. */
    private final byte[] window = new byte[FIRST + CAPACITY + MAX_LENGTH + 2 * Long.BYTES];

    /** By bucket: how many positions it holds, above the newest of them. */
    private final int[] heads;

    /** By bucket: the load that last wrote its head. It is empty where heads are cleared, which the codec does. */
    private final int[] stamps;

    private int generation;

    /** By position: its bucket's head just before it went in. */
    private final int[] links = new int[FIRST + CAPACITY];

    /** By the best length so far: how many candidates the C visits at most. */
    private final int[] maxVisits = new int[MAX_LENGTH + 1];

    private int end;

    /** The search ends at a match of {@code goodLength}, less {@code dropPercent} for each candidate visited. */
    public PglzHistory(int goodLength, int dropPercent, int maxBuckets, boolean stamped) {
        heads = new int[maxBuckets];
        stamps = new int[stamped ? maxBuckets : 0];
        for (int best = 0; best <= MAX_LENGTH; best++) {
            int visits = 1;
            for (int good = goodLength; best < good && visits <= MAX_DISTANCE; visits++) {
                good -= good * dropPercent / 100;
            }
            maxVisits[best] = visits;
        }
    }

    /** Returns the number of buckets that the C uses for a block of this length. */
    public static int bucketsFor(int blockLength) {
        return Math.clamp(Integer.highestOneBit(blockLength) * 8L, 512, 8192);
    }

    /** The loaded bytes, from {@link #FIRST} on. */
    public byte[] window() {
        return window;
    }

    /** Forgets all that was loaded before, and enters every position of these bytes. */
    public void load(byte[] source, int offset, int length, int buckets) {
        byte[] bytes = window;
        int[] head = heads;
        int[] link = links;
        System.arraycopy(source, offset, bytes, FIRST, length);
        boolean stamped = stamps.length > 0;
        if (!stamped || ++generation == 0) {
            Arrays.fill(head, 0, buckets, 0);
        }
        end = FIRST + length;
        int mask = buckets - 1;
        int at = FIRST;
        // Bytes are signed here, as C's char is on x86-64.
        int last = bytes[at + 2];
        int firstPair = bytes[at] << 2 ^ bytes[at + 1];
        int middlePair = bytes[at + 1] << 2 ^ last;
        for (int stop = end - 3; at < stop; at++) {
            int next = bytes[at + 3];
            int lastPair = last << 2 ^ next;
            enter(head, link, (firstPair << 4 ^ lastPair) & mask, at, stamped);
            firstPair = middlePair;
            middlePair = lastPair;
            last = next;
        }
        for (; at < end; at++) {
            enter(head, link, bytes[at] & mask, at, stamped);
        }
    }

    private void enter(int[] head, int[] link, int bucket, int position, boolean stamped) {
        int previous = head[bucket];
        if (stamped) {
            previous = stamps[bucket] == generation ? previous : 0;
            stamps[bucket] = generation;
        }
        link[position] = previous;
        head[bucket] = (previous | POSITION) + 1 + position;
    }

    /** Returns how many earlier positions share the bucket of a loaded one. */
    public int rank(int position) {
        return links[position] >>> 16;
    }

    /**
     * Finds the first position from {@code from} and below {@code stop} that has a match.
     *
     * @return what {@link #position}, {@link #distance} and {@link #length} unpack, or 0 where there is none
     */
    public long nextMatch(int from, int stop) {
        byte[] bytes = window;
        int[] link = links;
        // Within a bucket three equal bytes imply a fourth, so a match has four, except just before the end.
        int at = from;
        for (int hashed = Math.min(stop, end - 3); at < hashed; at++) {
            int word = intAt(bytes, at);
            for (int c = link[at] & POSITION; c >= at - MAX_DISTANCE; c = link[c] & POSITION) {
                if (intAt(bytes, c) == word) {
                    return longest(at, c);
                }
            }
        }
        return at == end - 3 && at < stop ? lastThree(at) : 0;
    }

    private long longest(int at, int nearest) {
        byte[] bytes = window;
        int[] link = links;
        int limit = Math.min(MAX_LENGTH, end - at);
        int rank = link[at] >>> 16;
        int winner = nearest;
        int best = agreement(bytes, nearest, at, limit);
        int word = intAt(bytes, at);
        search:
        while (best < limit) {
            int shift = best - 3;
            int tail = intAt(bytes, at + shift);
            int oldest = Math.max(at - MAX_DISTANCE, FIRST) + shift;
            int lowestRank = rank - maxVisits[best];
            for (int t = link[at + shift] & POSITION; t >= oldest; t = link[t] & POSITION) {
                int c = t - shift;
                if (((intAt(bytes, t) ^ tail) | (intAt(bytes, c) ^ word)) == 0) {
                    if (link[c] >>> 16 < lowestRank) {
                        break search;
                    }
                    int length = agreement(bytes, c, at, limit);
                    if (length > best) {
                        best = length;
                        winner = c;
                        continue search;
                    }
                }
            }
            break;
        }
        return pack(at, at - winner, best);
    }

    private long lastThree(int at) {
        for (int c = links[at] & POSITION; c >= at - MAX_DISTANCE; c = links[c] & POSITION) {
            if ((intAt(window, c) ^ intAt(window, at)) << 8 == 0) {
                return pack(at, at - c, 3);
            }
        }
        return 0;
    }

    /** Measures a match whose first four bytes are known to agree. */
    private static int agreement(byte[] bytes, int earlier, int later, int limit) {
        int length = 4;
        long difference;
        while ((difference = longAt(bytes, earlier + length) ^ longAt(bytes, later + length)) == 0 && length < limit) {
            length += Long.BYTES;
        }
        return Math.min(limit, length + Matches.equalLowBytes(difference));
    }

    private static long pack(int position, int distance, int length) {
        return (long) position << 32 | distance << 16 | length;
    }

    public static int position(long match) {
        return (int) (match >>> 32);
    }

    public static int distance(long match) {
        return (int) match >>> 16;
    }

    public static int length(long match) {
        return (int) match & 0xFFFF;
    }
}
