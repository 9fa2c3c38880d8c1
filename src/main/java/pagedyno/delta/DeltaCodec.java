package pagedyno.delta;

/**
 * Encodes one tuple against another. An instance owns its scratch space and serves one thread. It allocates nothing
 * per call, gives the same bytes for the same input, and writes nothing outside the slices that it is given.
 */
public interface DeltaCodec {
    /** What {@link #encode} returns where the tuple should be logged whole. */
    int REFUSED = -1;

    /** Returns the room that {@link #encode} needs for a new body of this length. */
    static int maxEncodedLength(int length) {
        return length + length / 4 + 96;
    }

    /**
     * Writes a delta. All of the {@link #maxEncodedLength} bytes from {@code targetOffset} may be overwritten.
     *
     * @param limit the length that a delta must stay below to be of use: at most the new body's
     * @return the delta's length, or {@link #REFUSED}
     */
    int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit);

    /**
     * Fills {@code updated}, whose length and prelude the caller has kept.
     *
     * @throws pagedyno.codec.CorruptInputException if the delta points outside the old body, or does not give exactly that length
     */
    void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated);
}
