package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.JUMPS;
import static pagedyno.codec.columnar.fast.Work.MASKS;
import static pagedyno.codec.columnar.fast.Work.MOST_WORDS;
import static pagedyno.codec.columnar.fast.Work.RESIDUES;
import static pagedyno.codec.columnar.fast.Work.SPARSE_BITS;
import static pagedyno.codec.columnar.fast.Work.WORDS;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import java.util.stream.IntStream;
import pagedyno.kernel.bytes.BytePacker;
import pagedyno.kernel.bytes.Lanes;
import pagedyno.kernel.bytes.Spans;
import pagedyno.kernel.page.Pages;

/**
 * Turns words into a mask and the bytes that are not zero, and back. No loop here branches on the data. Those that write
 * or read kept bytes return where they stopped.
 *
 * <pre>
 * word       00 2A 00 00 91 07 00 00        mask  00010010
 * reference  00 29 00 00 90 07 00 00   ->   kept  03 01
 * </pre>
 */
final class Residues {
    /** By mask: a byte of ones for each of its bits. */
    private static final long[] BYTES =
            IntStream.range(0, 256).mapToLong(Lanes::spread).toArray();

    private Residues() {}

    static long bytesOf(int mask) {
        return BYTES[mask & 0xFF];
    }

    /** Leaves the residues of some words of a part, against those so many bytes before. */
    static void xor(byte[] work, int part, int from, int to, int distance) {
        int at = Long.BYTES * from;
        for (; at < Long.BYTES * to - 24; at += 32) {
            Spans.BEST.xor(work, part + at, part + at - distance, RESIDUES + at);
        }
        for (; at < Long.BYTES * to; at += Long.BYTES) {
            putLong(work, RESIDUES + at, longAt(work, part + at) ^ longAt(work, part + at - distance));
        }
    }

    /** Leaves a mask for each residue, then zeros up to a multiple of 32. Returns how many bytes they keep. */
    static int findMasks(byte[] work, int words, int masks) {
        Arrays.fill(work, RESIDUES + Long.BYTES * words, RESIDUES + Long.BYTES * (words + 32), (byte) 0);
        int kept = 0;
        for (int i = 0, end = (words + 31) / 32 * 8; i < end; i++) {
            int four = Spans.BEST.nonZeros(work, RESIDUES + 32 * i);
            putInt(work, masks + 4 * i, four);
            kept += Integer.bitCount(four);
        }
        return kept;
    }

    /** Appends the bytes that {@link #findMasks} counted. */
    static int keepResidues(byte[] work, int masks, int words, int to) {
        return Spans.PACKS
                ? BytePacker.pack(work, RESIDUES, Work.groups(words), to)
                : keep(work, RESIDUES, masks, words, to);
    }

    /** Appends the bytes that some masks select from the words of a part. */
    static int keep(byte[] work, int part, int masks, int words, int to) {
        int out = to;
        for (int word = 0, end = words & MOST_WORDS; word < end; word++) {
            int mask = work[masks + word] & 0xFF;
            putLong(work, out, Long.compress(longAt(work, part + Long.BYTES * word), BYTES[mask]));
            out += Integer.bitCount(mask);
        }
        return out;
    }

    /** Appends the residues whose masks lie in {@code SPARSE_BITS}: those masks, and then the kept bytes. */
    static int writeSparse(byte[] work, int words, int to) {
        System.arraycopy(work, SPARSE_BITS, work, to, words);
        return keepResidues(work, SPARSE_BITS, words, to + words);
    }

    /** Leaves the bytes in the place of the masks, each XORed with the one so far before. */
    static int readSparse(byte[] work, int words, int from, int distance) {
        System.arraycopy(work, from, work, SPARSE_BITS, words);
        int in = from + words;
        for (int word = 0, end = words & 0xFF; word < end; word++) {
            in = restore(
                    work,
                    in,
                    work[SPARSE_BITS + word] & 0xFF,
                    MASKS - distance + Long.BYTES * word,
                    MASKS + Long.BYTES * word);
        }
        return in;
    }

    static int restoreStrided(byte[] work, int start, int words, int from, int stride) {
        if (!Spans.PACKS) {
            return restoreRange(work, start, words, restoreRange(work, 0, start, from, Long.BYTES), stride);
        }
        int end = BytePacker.spread(work, from, MASKS, Work.groups(words), WORDS);
        long previous = longAt(work, WORDS - Long.BYTES);
        for (int word = 0, stop = start & MOST_WORDS; word < stop; word++) {
            previous ^= longAt(work, WORDS + Long.BYTES * word);
            putLong(work, WORDS + Long.BYTES * word, previous);
        }
        for (int word = start & MOST_WORDS, stop = words & MOST_WORDS; word < stop; word++) {
            addReference(work, WORDS - stride + Long.BYTES * word, WORDS + Long.BYTES * word);
        }
        return end;
    }

    private static void addReference(byte[] work, int reference, int to) {
        putLong(work, to, longAt(work, to) ^ longAt(work, reference));
    }

    private static int restoreRange(byte[] work, int first, int last, int from, int distance) {
        int in = from;
        for (int word = first & MOST_WORDS, end = last & MOST_WORDS; word < end; word++) {
            in = restore(
                    work,
                    in,
                    work[MASKS + word] & 0xFF,
                    WORDS - distance + Long.BYTES * word,
                    WORDS + Long.BYTES * word);
        }
        return in;
    }

    /** A damaged jump may lead ahead, and must not find the last page there. So all that a jump can reach is written first. */
    static int restoreSearched(byte[] work, int words, int from) {
        Arrays.fill(work, WORDS + (Spans.PACKS ? Long.BYTES * words : 0), WORDS + Pages.SIZE, (byte) 0);
        if (!Spans.PACKS) {
            return restorePairs(work, words, from);
        }
        int end = BytePacker.spread(work, from, MASKS, Work.groups(words), WORDS);
        int reference = WORDS - 2 * Long.BYTES;
        for (int word = 0, stop = words & MOST_WORDS; word < stop; word++) {
            reference += Long.BYTES + u16At(work, JUMPS + 2 * word);
            addReference(work, reference & Jumps.POSITION, WORDS + Long.BYTES * word);
        }
        return end;
    }

    /** Two words at a time, which compiles better. It may write one word more. */
    private static int restorePairs(byte[] work, int words, int from) {
        int in = from;
        int reference = WORDS - 2 * Long.BYTES;
        for (int word = 0, end = words & MOST_WORDS; word < end; word += 2) {
            reference = (reference + Long.BYTES + u16At(work, JUMPS + 2 * word)) & Jumps.POSITION;
            in = restore(work, in, work[MASKS + word] & 0xFF, reference, WORDS + Long.BYTES * word);
            reference = (reference + Long.BYTES + u16At(work, JUMPS + 2 * word + 2)) & Jumps.POSITION;
            in = restore(work, in, work[MASKS + word + 1] & 0xFF, reference, WORDS + Long.BYTES * word + Long.BYTES);
        }
        return in;
    }

    private static int restore(byte[] work, int in, int mask, int reference, int to) {
        putLong(work, to, Long.expand(longAt(work, in), BYTES[mask]) ^ longAt(work, reference));
        return in + Integer.bitCount(mask);
    }
}
