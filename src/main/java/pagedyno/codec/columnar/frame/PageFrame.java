package pagedyno.codec.columnar.frame;

import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.Slices;
import pagedyno.kernel.page.Pages;

/**
 * What both page codecs wrap round their pieces. No block grows by more than the first byte.
 *
 * <pre>
 * | vvvv c mmm |    version, 1 or 2; codec: 0 page-fast, 1 page-small; mode
 *   mode 0          the block as it is
 *   mode 1          u16 length, one coded piece; version 1 has no length
 *   mode 2          for each piece: u16 length, u16 coded length, the coded piece; or its bytes where both are equal
 * </pre>
 */
public final class PageFrame {
    private static final int VERSION = 2;
    private static final int STORED = 0;
    private static final int WHOLE = 1;
    private static final int PIECES = 2;
    private static final int MODE = 7;
    private static final int PIECE_HEADER = 4;

    private final int mark;
    private final PieceEncoder encoder;

    /** Keeps the JIT from compiling the whole encoder once more into each method that leads to it. */
    private final MethodHandle encode;

    private final PieceDecoder decoder;
    private final PieceDecoder firstDecoder;

    /** The second decoder is for blocks of version 1. */
    public PageFrame(int codec, PieceEncoder encoder, PieceDecoder decoder, PieceDecoder firstDecoder) {
        this.mark = VERSION << 4 | codec << 3;
        this.encoder = encoder;
        try {
            encode = MethodHandles.lookup()
                    .bind(encoder, "encode", MethodType.methodType(int.class, byte[].class, int.class, int.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
        this.decoder = decoder;
        this.firstDecoder = firstDecoder;
    }

    public static int maxLength(int length) {
        return Slices.checkLength(length) + 1;
    }

    public int compress(byte[] source, int from, int length, byte[] target, int to) {
        Slices.check(source, from, length, target, to, maxLength(length));
        boolean whole = pieceLength(source, from, length) == length;
        int size = length == 0
                ? 0
                : whole ? Character.BYTES + encode(source, from, length) : pieces(source, from, length, target, to + 1);
        if (size >= length) {
            target[to] = (byte) (mark | STORED);
            System.arraycopy(source, from, target, to + 1, length);
            return length + 1;
        }
        target[to] = (byte) (mark | (whole ? WHOLE : PIECES));
        if (whole) {
            putU16(target, to + 1, length);
            encoder.copyTo(target, to + 1 + Character.BYTES, size - Character.BYTES);
        }
        return size + 1;
    }

    private int encode(byte[] source, int from, int length) {
        try {
            return (int) encode.invokeExact(source, from, length);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    /** Gives up, and returns the block's length, where the pieces would reach that. */
    private int pieces(byte[] source, int from, int length, byte[] target, int to) {
        int size = 0;
        for (int done = 0, piece; done < length; done += piece) {
            piece = pieceLength(source, from + done, length - done);
            int coded = Math.min(piece, encode(source, from + done, piece));
            if (size + PIECE_HEADER + coded >= length) {
                return length;
            }
            putInt(target, to + size, piece | coded << 16);
            if (coded < piece) {
                encoder.copyTo(target, to + size + PIECE_HEADER, coded);
            } else {
                System.arraycopy(source, from + done, target, to + size + PIECE_HEADER, piece);
            }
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

    public void decompress(byte[] source, int from, int sourceLength, byte[] target, int to, int length) {
        Slices.check(source, from, sourceLength, target, to, length);
        int found = sourceLength == 0 ? 0 : source[from] & 0xFF & ~MODE;
        if ((found != mark && found != mark - (1 << 4)) || (source[from] & MODE) > PIECES) {
            throw new CorruptInputException("not a block of this codec in a format version up to " + VERSION, 0);
        }
        int mode = source[from] & MODE;
        if (mode == STORED && sourceLength - 1 == length) {
            System.arraycopy(source, from + 1, target, to, length);
        } else if (mode == WHOLE && found != mark) {
            decodePiece(source, from, 1, sourceLength - 1, target, to, length);
        } else if (mode == WHOLE && sourceLength > 3 && u16At(source, from + 1) == length) {
            decodePiece(source, from, 3, sourceLength - 3, target, to, length);
        } else if (mode != PIECES || !decodePieces(source, from, sourceLength, target, to, length)) {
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
        try {
            ((source[from] & 0xFF & ~MODE) == mark ? decoder : firstDecoder)
                    .decode(source, from + offset, coded, target, to, length);
        } catch (IndexOutOfBoundsException e) {
            throw new CorruptInputException("piece is damaged", offset);
        } catch (CorruptInputException e) {
            throw new CorruptInputException("piece is damaged", offset + Math.min(coded, e.offset()));
        }
    }
}
