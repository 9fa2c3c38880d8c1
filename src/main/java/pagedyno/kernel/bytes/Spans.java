package pagedyno.kernel.bytes;

/** Questions about 16 or 32 bytes in a row, each of which takes one vector. The plain form is the reference. */
public interface Spans {
    /** Counts the places at which two spans of 16 agree. */
    int equalOf16(byte[] bytes, int a, int b);

    /** Has a bit for each of 32 bytes that is not zero. */
    int nonZeros(byte[] bytes, int at);

    /** Has a bit for each of 32 bytes that is not 0xFF. */
    int nonFulls(byte[] bytes, int at);

    /** The top bits of 32 bytes. */
    int tops(byte[] bytes, int at);

    /** Counts {@code a} to {@code z} among 32 bytes. */
    int letters(byte[] bytes, int at);

    /** Stores the XOR of two spans of 32, neither of which overlaps the target. */
    void xor(byte[] bytes, int a, int b, int to);

    /** Counts the bytes from the start of two spans of 32 up to the first that differs. */
    int equalPrefix(byte[] bytes, int a, int b);

    /** Copies 32 bytes to a place that does not overlap them. */
    void copy(byte[] source, int from, byte[] target, int to);

    /** Has a bit for each of 32 {@code int}s whose lowest byte is zero. */
    int lowZeros(byte[] bytes, int at);

    /** The form for this processor. */
    Spans BEST = Processor.VECTOR_BYTES >= 16 ? VectorSpans.create() : new ScalarSpans();
}
