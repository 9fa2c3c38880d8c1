package pagedyno.codec.columnar.frame;

/** Codes one piece of a block: a page, with or without its hole, or any other 1 to 8192 bytes. */
public interface PieceEncoder {
    /** Returns the coded length. The piece is stored as it is unless that is below its own. */
    int encode(byte[] source, int from, int length);

    /** Copies out what the last call coded. */
    void copyTo(byte[] target, int to, int codedLength);
}
