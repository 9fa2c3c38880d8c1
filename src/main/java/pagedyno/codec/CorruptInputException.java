package pagedyno.codec;

/** A block cannot be decoded. The target slice then holds undefined bytes. */
public final class CorruptInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int offset;

    public CorruptInputException(String problem, int offset) {
        super(problem + " at offset " + offset);
        this.offset = offset;
    }

    /** Returns where decoding stopped, counted from the start of the compressed block. */
    public int offset() {
        return offset;
    }
}
