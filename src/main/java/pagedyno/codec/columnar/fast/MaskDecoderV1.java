package pagedyno.codec.columnar.fast;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import pagedyno.codec.CorruptInputException;
import pagedyno.codec.columnar.frame.PageShape;
import pagedyno.codec.columnar.frame.PieceDecoder;
import pagedyno.codec.lz4.Lz4Codec;
import pagedyno.kernel.bytes.Copies;
import pagedyno.kernel.bytes.Lanes;
import pagedyno.kernel.page.Pages;

/**
 * Reads a piece of {@code page-fast} in format version 1, which nothing writes any more.
 *
 * <pre>
 * | u16 0    | an LZ4 block |
 * | u16 head | u16 stride | masks of the masks | kept bytes of the masks | of the head | of the area |
 * </pre>
 *
 * In the head, each line pointer is first XORed with what the one before it predicts; its words are then kept against
 * zeros. A word of the area is kept against the one {@code stride} words before it or, with stride 0, against the same
 * place in the item before. The masks of head and area are kept in turn, against those a few strides before.
 */
public final class MaskDecoderV1 implements PieceDecoder {
    private static final int HEADER = 4;
    private static final int MAX_STRIDE = 128;

    /** The parts of the decoder's one array. Zeros lie at its start, and a longest stride of them before masks and area. */
    private static final int MASKS = Pages.SIZE + 64;

    private static final int MASKS_ROOM = PageShape.WORDS + 64;
    private static final int AREA = MASKS + 2 * MASKS_ROOM + Long.BYTES * MAX_STRIDE;
    private static final int RESIDUES = AREA + Pages.SIZE + 64;
    private static final int INPUT = RESIDUES + Pages.SIZE + 64;

    private final byte[] work = new byte[INPUT + 2 * Pages.SIZE];
    private final Lz4Codec lz4 = new Lz4Codec();
    private final long[] itemStarts = new long[PageShape.WORDS / Long.SIZE];

    /** A multiple of the stride that reaches past the word being restored. */
    private static int maskDistance(int stride) {
        return stride * Math.ceilDiv(Long.BYTES, stride);
    }

    /** Gives each word a byte: the words in the item before its own, up to 255. Those before the second item get one word. */
    private void measureItems(byte[] page, int from, int head, int words, byte[] distances, int to) {
        Arrays.fill(itemStarts, 0);
        for (int at = Pages.HEADER; at < head; at += 4) {
            int word = (intAt(page, from + at) >>> 3) - (PageShape.WORDS - words) & (PageShape.WORDS - 1);
            itemStarts[word >>> 6] |= 1L << word;
        }
        int start = 0;
        int distance = 1;
        itemStarts[0] &= ~1L;
        for (int group = 0; group < itemStarts.length; group++) {
            for (long bits = itemStarts[group]; bits != 0; bits &= bits - 1) {
                int next = Math.min(words, group * Long.SIZE + Long.numberOfTrailingZeros(bits));
                fill(distances, to + start, to + next, distance);
                distance = next - start;
                start = next;
            }
        }
        fill(distances, to + start, to + words, distance);
    }

    /** May write 32 bytes beyond. */
    private static void fill(byte[] distances, int from, int to, int distance) {
        long eight = Lanes.broadcast(Math.min(distance, 0xFF));
        int at = from;
        do {
            putLong(distances, at, eight);
            putLong(distances, at + 8, eight);
            putLong(distances, at + 16, eight);
            putLong(distances, at + 24, eight);
            at += 32;
        } while (Copies.isBefore(at, to));
    }

    @Override
    public void decode(byte[] source, int from, int packedLength, byte[] target, int to, int length) {
        System.arraycopy(source, from, work, INPUT, packedLength);
        int head = u16At(work, INPUT);
        if (head == 0 && packedLength >= 2) {
            lz4.decompress(source, from + 2, packedLength - 2, target, to, length);
            return;
        }
        int stride = u16At(work, INPUT + 2);
        int headWords = Math.ceilDiv(head, Long.BYTES);
        int words = (length - head) / Long.BYTES;
        if (!PageShape.isPossible(head, length) || stride > Math.min(words, MAX_STRIDE)) {
            throw new CorruptInputException("head or stride do not fit the piece", 0);
        }
        int maskWords = Math.ceilDiv(headWords + words, Long.BYTES);

        int in = Masks.unpack(
                work,
                INPUT + HEADER + maskWords,
                INPUT + HEADER,
                maskWords,
                stride == 0 ? MASKS : maskDistance(stride),
                MASKS);
        in = Masks.unpack(work, in, MASKS, headWords, RESIDUES, RESIDUES);
        restorePointers(target, to, head);
        if (stride == 0) {
            measureItems(target, to, head, words, work, MASKS + headWords + MASKS_ROOM);
            putLong(work, AREA - Long.BYTES, longAt(target, to + head - Long.BYTES));
            in = Masks.unpackByItem(work, in, MASKS + headWords, words, MASKS_ROOM, AREA);
        } else {
            putLong(work, AREA - Long.BYTES, 0);
            in = Masks.unpack(work, in, MASKS + headWords, words, Long.BYTES * stride, AREA);
        }
        System.arraycopy(work, AREA, target, to + head, length - head);
        if (in - INPUT != packedLength) {
            throw new CorruptInputException("masks and kept bytes disagree", in - INPUT);
        }
    }

    private void restorePointers(byte[] target, int to, int head) {
        System.arraycopy(work, RESIDUES, target, to, Pages.HEADER);
        int offset = 0;
        int rest = 0;
        for (int at = Pages.HEADER; at < head; at += 4) {
            int residue = intAt(work, RESIDUES + at);
            rest ^= residue;
            offset = residue ^ PageShape.expectedOffset(offset, Pages.length(rest));
            putInt(target, to + at, (rest & ~0x7FFF) | (offset & 0x7FFF));
        }
    }
}
