package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.JUMPS;
import static pagedyno.codec.columnar.fast.Work.MOST_WORDS;
import static pagedyno.codec.columnar.fast.Work.RESIDUES;
import static pagedyno.codec.columnar.fast.Work.WORDS;
import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import pagedyno.kernel.bytes.Bits;
import pagedyno.kernel.bytes.Outlined;
import pagedyno.kernel.bytes.Spans;
import pagedyno.kernel.history.SlotTable;

/**
 * Leaves a residue and a jump for each word. A word's reference is whichever matches most of the next 16 bytes: the one
 * that follows the last, or a candidate from a hash table. A score above a position in one {@code int} makes the choice
 * a maximum, and so no branch. Candidates are looked up a word ahead, and none overlaps its word.
 */
final class ReferenceSearch {
    private static final int SCORE_SHIFT = 17;

    /** Added to the score of staying: a jump must match three bytes more. */
    private static final int LOYALTY = 5 << (SCORE_SHIFT - 1);

    private static final int HASH_BITS = 12;

    /** Positions would fit chars, but scattered stores of 16 bits take up to twice as long. */
    private final int[] table = new int[1 << HASH_BITS];

    /** Inlined into the encoder, these ran C2 out of nodes after some pages, and then took twice as long. */
    private final Outlined plain = new Outlined(MethodHandles.lookup(), this, "plainLoop", 3);

    private final Outlined prose = new Outlined(MethodHandles.lookup(), this, "proseLoop", 3);
    private final byte[] work;
    private int current;

    ReferenceSearch(byte[] work) {
        this.work = work;
    }

    /** Forgets the last page. The first reference lies one word back. */
    void start(int firstWord, int words) {
        Arrays.fill(table, WORDS - Long.BYTES);
        Arrays.fill(work, JUMPS, JUMPS + 2 * words + 64, (byte) 0);
        current = WORDS + Long.BYTES * (firstWord - 1);
    }

    void search(int from, int to) {
        current = plain.run(work, from, to, current);
    }

    void searchProse(int from, int to) {
        current = prose.run(work, from, to, current);
    }

    /** Enters the even positions, which an even and an odd one look up. */
    int plainLoop(byte[] bytes, int from, int to, int reference) {
        int[] slots = table;
        int stay = reference;
        int even = stay;
        int odd = stay;
        for (int word = from & MOST_WORDS, end = to & MOST_WORDS; word < end; word++) {
            int at = WORDS + Long.BYTES * word;
            stay = choose(bytes, word, stay, Math.max(score(bytes, at, even), score(bytes, at, odd)));
            slots[slot(bytes, at - 2)] = at - 2;
            slots[slot(bytes, at)] = at;
            slots[slot(bytes, at + 2)] = at + 2;
            slots[slot(bytes, at + 4)] = at + 4;
            even = slots[slot(bytes, at + 12)] - 4;
            odd = slots[slot(bytes, at + 13)] - 5;
        }
        return stay;
    }

    /** The same with all positions and three candidates, as the matches of prose are short. */
    int proseLoop(byte[] bytes, int from, int to, int reference) {
        int[] slots = table;
        int stay = reference;
        int first = stay;
        int middle = stay;
        int last = stay;
        for (int word = from & MOST_WORDS, end = to & MOST_WORDS; word < end; word++) {
            int at = WORDS + Long.BYTES * word;
            stay = choose(
                    bytes,
                    word,
                    stay,
                    Math.max(Math.max(score(bytes, at, first), score(bytes, at, middle)), score(bytes, at, last)));
            slots[slot(bytes, at - 2)] = at - 2;
            slots[slot(bytes, at - 1)] = at - 1;
            slots[slot(bytes, at)] = at;
            first = slots[slot(bytes, at + 8)];
            slots[slot(bytes, at + 1)] = at + 1;
            slots[slot(bytes, at + 2)] = at + 2;
            slots[slot(bytes, at + 3)] = at + 3;
            middle = slots[slot(bytes, at + 11)] - 3;
            slots[slot(bytes, at + 4)] = at + 4;
            slots[slot(bytes, at + 5)] = at + 5;
            last = slots[slot(bytes, at + 13)] - 5;
        }
        return stay;
    }

    private static int score(byte[] bytes, int at, int candidate) {
        return (Spans.BEST.equalOf16(bytes, at, candidate) << SCORE_SHIFT) + candidate;
    }

    /** Returns the reference that the next word has without a jump. */
    private static int choose(byte[] bytes, int word, int stay, int bestScore) {
        int at = WORDS + Long.BYTES * word;
        int reference = (char) Math.max(bestScore, score(bytes, at, stay) + LOYALTY);
        putU16(bytes, JUMPS + 2 * word, reference - stay);
        putLong(bytes, RESIDUES - WORDS + at, longAt(bytes, at) ^ longAt(bytes, reference));
        return reference + Long.BYTES;
    }

    private static int slot(byte[] bytes, int at) {
        return SlotTable.slot(intAt(bytes, at), Bits.GOLDEN_INT, HASH_BITS);
    }

    /** The kept bytes, and two for each jump, of a multiple of 16 words that were searched. */
    int cost(int from, int words) {
        int cost = 0;
        for (int word = from; word < from + words; word += 4) {
            cost += Integer.bitCount(Spans.BEST.nonZeros(work, RESIDUES + Long.BYTES * word));
        }
        for (int word = from; word < from + words; word += 16) {
            cost += 2 * Integer.bitCount(Jumps.taken(work, word));
        }
        return cost;
    }
}
