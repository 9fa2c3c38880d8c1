package pagedyno.codec.columnar.frame;

/** Restores what a {@link PieceEncoder} coded. */
public interface PieceDecoder {
    /**
     * The coded length is positive and below the length, which is at most a page. A damaged piece may end in an {@link
     * IndexOutOfBoundsException} from a scratch array, but touches only its slices, and shows nothing of earlier pieces.
     */
    void decode(byte[] source, int from, int codedLength, byte[] target, int to, int length);
}
