package pagedyno.codec.columnar;

import static pagedyno.bytes.LittleEndian.putInt;
import static pagedyno.bytes.LittleEndian.u16At;

import pagedyno.bytes.Slices;
import pagedyno.codec.CorruptInputException;
import pagedyno.page.Pages;

/**
 * What both page codecs wrap round their pieces. No block grows by more than the first byte.
 *
 * <pre>
 * | vvvv c mmm |    version 1; codec: 0 page-fast, 1 page-small; mode
 *   mode 0          the block as it is
 *   mode 1          one coded piece
 *   mode 2          for each piece: u16 length, u16 coded length, the coded piece; or its bytes where both are equal
 * </pre>
 */
final class PageFrame {
    private static final int VERSION = 1;
    private static final int STORED = 0;
    private static final int WHOLE = 1;
    private static final int PIECES = 2;
    private static final int MODE = 7;
    private static final int PIECE_HEADER = 4;

    private final int mark;
    private final PieceCoder coder;
    private final byte[] packed = new byte[PieceCoder.ROOM];

    PageFrame(int codec, PieceCoder coder) {
        this.mark = VERSION << 4 | codec << 3;
        this.coder = coder;
    }

    static int maxLength(int length) {
        return Slices.checkLength(length) + 1;
    }

    int compress(byte[] source, int from, int length, byte[] target, int to) {
        Slices.check(source, from, length, target, to, maxLength(length));
        boolean whole = pieceLength(source, from, length) == length;
        int size = length == 0
                ? 0
                : whole ? coder.encode(source, from, length, packed) : pieces(source, from, length, target, to + 1);
        if (size >= length) {
            target[to] = (byte) (mark | STORED);
            System.arraycopy(source, from, target, to + 1, length);
            return length + 1;
        }
        target[to] = (byte) (mark | (whole ? WHOLE : PIECES));
        System.arraycopy(packed, 0, target, to + 1, whole ? size : 0);
        return size + 1;
    }

    /** Gives up, and returns the block's length, where the pieces would reach that. */
    private int pieces(byte[] source, int from, int length, byte[] target, int to) {
        int size = 0;
        for (int done = 0, piece; done < length; done += piece) {
            piece = pieceLength(source, from + done, length - done);
            int coded = Math.min(piece, coder.encode(source, from + done, piece, packed));
            if (size + PIECE_HEADER + coded >= length) {
                return length;
            }
            putInt(target, to + size, piece | coded << 16);
            System.arraycopy(
                    coded < piece ? packed : source,
                    coded < piece ? 0 : from + done,
                    target,
                    to + size + PIECE_HEADER,
                    coded);
            size += PIECE_HEADER + coded;
        }
        return size;
    }

    /** A page has lost its hole where the block ends, or the next page starts, that much earlier. */
    private static int pieceLength(byte[] source, int from, int left) {
        if (PageShape.hasHeader(source, from, left)) {
            int cut = Pages.SIZE - u16At(source, from + Pages.UPPER_AT) + u16At(source, from + Pages.LOWER_AT);
            if (cut < Math.min(left, Pages.SIZE) && PageShape.hasHeader(source, from + cut, left - cut)) {
                return cut;
            }
        }
        return Math.min(left, Pages.SIZE);
    }

    void decompress(byte[] source, int from, int sourceLength, byte[] target, int to, int length) {
        Slices.check(source, from, sourceLength, target, to, length);
        if (sourceLength == 0 || (source[from] & 0xFF & ~MODE) != mark || (source[from] & MODE) > PIECES) {
            throw new CorruptInputException("not a block of this codec in format version " + VERSION, 0);
        }
        int mode = source[from] & MODE;
        if (mode == STORED && sourceLength - 1 == length) {
            System.arraycopy(source, from + 1, target, to, length);
        } else if (mode == WHOLE) {
            decodePiece(source, from, 1, sourceLength - 1, target, to, length);
        } else if (mode == STORED || !decodePieces(source, from, sourceLength, target, to, length)) {
            throw new CorruptInputException("block does not hold " + length + " bytes", sourceLength);
        }
    }

    private boolean decodePieces(byte[] source, int from, int sourceLength, byte[] target, int to, int length) {
        int in = 1;
        int done = 0;
        while (sourceLength - in >= PIECE_HEADER) {
            int piece = u16At(source, from + in);
            int coded = u16At(source, from + in + 2);
            in += PIECE_HEADER;
            if (coded > sourceLength - in || piece > length - done) {
                return false;
            }
            if (coded == piece) {
                System.arraycopy(source, from + in, target, to + done, piece);
            } else {
                decodePiece(source, from, in, coded, target, to + done, piece);
            }
            in += coded;
            done += piece;
        }
        return in == sourceLength && done == length;
    }

    private void decodePiece(byte[] source, int from, int offset, int coded, byte[] target, int to, int length) {
        if (coded == 0 || coded >= length || length > Pages.SIZE) {
            throw new CorruptInputException("piece has an impossible length", offset);
        }
        System.arraycopy(source, from + offset, packed, 0, coded);
        try {
            coder.decode(packed, coded, target, to, length);
        } catch (CorruptInputException e) {
            throw new CorruptInputException("piece is damaged", offset + Math.min(coded, e.offset()));
        }
    }
}
