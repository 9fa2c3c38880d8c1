package pagedyno.delta;

import static pagedyno.kernel.bytes.LittleEndian.longAt;

import pagedyno.codec.pglz.format.PglzDecoder;
import pagedyno.codec.pglz.format.PglzWriter;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Matches;

/** The old body followed by the new one, in which a pglz reference may reach back across the seam. */
final class HistoryWindow {
    /** Padded, so that comparisons and copies need no test for the end. */
    final byte[] bytes = new byte[2 * TupleBody.MAX_LENGTH + PglzWriter.MAX_MATCH + Copies.SLACK];

    void load(TupleBody old, TupleBody updated) {
        System.arraycopy(old.bytes(), old.offset(), bytes, 0, old.length());
        System.arraycopy(updated.bytes(), updated.offset(), bytes, old.length(), updated.length());
    }

    /** Returns how far the bytes at two places agree, up to a pglz reference's length and up to {@code most}. */
    int agreement(int earlier, int later, int most) {
        int limit = later + Math.min(most, PglzWriter.MAX_MATCH);
        long difference = longAt(bytes, earlier) ^ longAt(bytes, later);
        return Math.min(limit, Matches.end(bytes, later, later - earlier, difference, limit)) - later;
    }

    void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
        System.arraycopy(old.bytes(), old.offset(), bytes, 0, old.length());
        PglzDecoder.decodeAfterHistory(delta, deltaOffset, deltaLength, bytes, old.length(), updated.length());
        System.arraycopy(bytes, old.length(), updated.bytes(), updated.offset(), updated.length());
    }
}
