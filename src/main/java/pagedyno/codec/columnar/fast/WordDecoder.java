package pagedyno.codec.columnar.fast;

import static pagedyno.codec.columnar.fast.Work.PIECE;
import static pagedyno.codec.columnar.fast.Work.RESIDUES;
import static pagedyno.codec.columnar.fast.Work.WORDS;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import pagedyno.codec.CorruptInputException;
import pagedyno.codec.columnar.frame.PieceDecoder;

/** Reads what {@link WordEncoder} writes. The loops trust their input; that each part ends where the next starts is checked after them. */
public final class WordDecoder implements PieceDecoder {
    private final byte[] work = new byte[Work.SIZE];

    @Override
    public void decode(byte[] source, int from, int codedLength, byte[] target, int to, int length) {
        int front = Work.front(length);
        require(codedLength >= Work.HEADER + front);
        System.arraycopy(source, from, work, PIECE, codedLength);
        int mode = work[PIECE] & 0xFF;
        putLong(work, 0, 0);
        int page = WORDS - front;
        System.arraycopy(source, from + Work.HEADER, work, page, front);
        int words = (length - front) / Long.BYTES;
        int detail = u16At(work, PIECE + 1);
        int kept = PIECE + Work.HEADER + front;
        int keptEnd = PIECE + u16At(work, PIECE + 3);
        require(PIECE + codedLength
                == (mode > Work.FOLDED
                        ? readStrided(words, detail, Long.BYTES * (mode - Work.FOLDED), kept, keptEnd)
                        : readSearched(words, mode == Work.FOLDED, detail, kept, keptEnd)));
        LinePointers.restore(work, page, LinePointers.count(work, page, length));
        System.arraycopy(work, page, target, to, length);
    }

    /** Each returns where the piece ends. */
    private int readStrided(int words, int start, int stride, int kept, int keptEnd) {
        require(stride <= LinePointers.LONGEST_STRIDE && stride <= Long.BYTES * start && start <= words);
        int end = Residues.readSparse(work, Work.groups(words), keptEnd, Work.maskDistance(stride));
        require(Restorer.strided(work, start, Work.groups(words), kept, stride) == keptEnd);
        return end;
    }

    private int readSearched(int words, boolean folded, int keptBytes, int kept, int keptEnd) {
        require(keptBytes <= Long.BYTES * words
                && keptEnd == (folded ? Folding.unfold(work, kept, keptBytes) : kept + keptBytes));
        int end = Jumps.read(work, Work.groups(words), keptEnd);
        int in = folded ? RESIDUES : kept;
        require(Restorer.searched(work, Work.groups(words), in) == in + keptBytes);
        return end;
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw new CorruptInputException("the parts of a piece do not fit together", 0);
        }
    }
}
