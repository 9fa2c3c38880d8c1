package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.MASKS;
import static pagedyno.codec.columnar.fast.Work.MOST_WORDS;
import static pagedyno.codec.columnar.fast.Work.RESIDUES;
import static pagedyno.codec.columnar.fast.Work.SPARSE_BITS;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;

import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import pagedyno.kernel.bytes.ByteMoves;
import pagedyno.kernel.bytes.BytePacker;
import pagedyno.kernel.bytes.Outlined;
import pagedyno.kernel.bytes.Processor;
import pagedyno.kernel.bytes.Spans;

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

    /** Inlined into the encoder, this was slower where the JIT had seen only strided pages. It needs its offsets as constants. */
    private static final Outlined KEEP_PAGE = new Outlined(MethodHandles.lookup(), "keepPage", 2);

    private Residues() {}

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

    /** Appends the bytes that {@link #findMasks} counted in {@code MASKS}. */
    static int keepResidues(byte[] work, int words, int to) {
        return Processor.PACKS
                ? BytePacker.pack(work, RESIDUES, MASKS, Work.groups(words), to)
                : KEEP_PAGE.run(work, words, to);
    }

    static int keepPage(byte[] work, int words, int to) {
        return keep(work, RESIDUES, MASKS, words, to);
    }

    /** Appends the bytes that some masks select from the words of a part. */
    static int keep(byte[] work, int part, int masks, int words, int to) {
        int out = to;
        for (int word = 0, end = words & MOST_WORDS; word < end; word++) {
            int mask = work[masks + word] & 0xFF;
            putLong(work, out, ByteMoves.pack(longAt(work, part + Long.BYTES * word), mask));
            out += Integer.bitCount(mask);
        }
        return out;
    }

    /** Appends the residues whose masks lie in {@code SPARSE_BITS}: those masks, and then the kept bytes. */
    static int writeSparse(byte[] work, int words, int to) {
        System.arraycopy(work, SPARSE_BITS, work, to, words);
        return Processor.PACKS
                ? BytePacker.pack(work, RESIDUES, SPARSE_BITS, Work.groups(words), to + words)
                : keep(work, RESIDUES, SPARSE_BITS, words, to + words);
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

    static int restore(byte[] work, int in, int mask, int reference, int to) {
        putLong(work, to, ByteMoves.spread(longAt(work, in), mask) ^ longAt(work, reference));
        return in + Integer.bitCount(mask);
    }
}
