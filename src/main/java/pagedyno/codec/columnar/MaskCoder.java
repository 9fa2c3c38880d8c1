package pagedyno.codec.columnar;

import static pagedyno.bytes.LittleEndian.intAt;
import static pagedyno.bytes.LittleEndian.putInt;
import static pagedyno.bytes.LittleEndian.putLong;
import static pagedyno.bytes.LittleEndian.putU16;
import static pagedyno.bytes.LittleEndian.u16At;

import java.util.Arrays;
import pagedyno.codec.CorruptInputException;
import pagedyno.codec.lz4.Lz4Codec;
import pagedyno.page.Pages;

/**
 * A piece of {@code page-fast}.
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
final class MaskCoder implements PieceCoder {
    private static final int HEADER = 4;
    private static final int MAX_STRIDE = 128;

    /** Zeros lie before the masks, for the first of them to be kept against. */
    private static final int MASKS_AT = MAX_STRIDE;

    /** The encoder puts head and area aside here, until it knows how much room the masks take. */
    private static final int ASIDE = Pages.SIZE + Pages.SIZE / 2;

    private final Lz4Codec lz4 = new Lz4Codec();
    private final byte[] residues = new byte[Pages.SIZE + Long.BYTES];
    private final byte[] masks = new byte[MASKS_AT + PageShape.WORDS + 2 * Long.BYTES];
    private final long[] itemStarts = new long[PageShape.WORDS / Long.SIZE];
    private final char[] distances = new char[PageShape.WORDS + 16];

    @Override
    public int encode(byte[] source, int from, int length, byte[] packed) {
        int head = PageShape.head(source, from, length);
        int size = head == 0 ? length : encodeMasks(source, from, head, length, packed);
        if (head == 0 || suitsLz(source, from, length, size)) {
            int lzSize = 2 + lz4.compress(source, from, length, packed, ASIDE + 2);
            if (lzSize < size) {
                putU16(packed, ASIDE, 0);
                System.arraycopy(packed, ASIDE, packed, 0, lzSize);
                return lzSize;
            }
        }
        return size;
    }

    /** LZ4 takes five times as long as the masks, so it is tried only where they did badly. */
    private static boolean suitsLz(byte[] source, int from, int length, int maskedSize) {
        return 100 * maskedSize > length * (PageShape.isHeap(source, from) ? 80 : 95);
    }

    private int encodeMasks(byte[] source, int from, int head, int length, byte[] packed) {
        int headWords = Math.ceilDiv(head, Long.BYTES);
        int words = (length - head) / Long.BYTES;
        int stride = Math.min(predictPointers(source, from, head), words);
        int end = Masks.pack(residues, 0, headWords, 0, masks, MASKS_AT, packed, ASIDE);
        if (stride == 0) {
            measureItems(source, from, head, words);
            end = Masks.pack(source, from + head, words, distances, masks, MASKS_AT + headWords, packed, end);
        } else {
            end = Masks.pack(source, from + head, stride, 0, masks, MASKS_AT + headWords, packed, end);
            end = Masks.pack(
                    source,
                    from + head + Long.BYTES * stride,
                    words - stride,
                    Long.BYTES * stride,
                    masks,
                    MASKS_AT + headWords + stride,
                    packed,
                    end);
        }
        putLong(masks, MASKS_AT + headWords + words, 0);
        int maskWords = Math.ceilDiv(headWords + words, Long.BYTES);
        putInt(packed, 0, head | stride << 16);
        int out = Masks.pack(
                masks, MASKS_AT, maskWords, maskDistance(stride), packed, HEADER, packed, HEADER + maskWords);
        System.arraycopy(packed, ASIDE, packed, out, end - ASIDE);
        return out + end - ASIDE;
    }

    /** A multiple of the stride that reaches past the word being restored. */
    private static int maskDistance(int stride) {
        return stride == 0 ? 0 : stride * Math.ceilDiv(Long.BYTES, stride);
    }

    /** Fills the residues of the head. Returns the words in an item where nearly all have the same, and else 0. */
    private int predictPointers(byte[] source, int from, int head) {
        System.arraycopy(source, from, residues, 0, Pages.HEADER);
        int usual = Pages.align(Pages.length(intAt(source, from + (head + Pages.HEADER) / 8 * 4 - 4)));
        int unusual = 0;
        int previous = 0;
        for (int at = Pages.HEADER; at < head; at += 4) {
            int pointer = intAt(source, from + at);
            int length = Pages.length(pointer);
            putInt(
                    residues,
                    at,
                    pointer ^ (previous & ~0x7FFF) ^ (PageShape.expectedOffset(previous, length) & 0x7FFF));
            unusual += (-(Pages.align(length) ^ usual) & -length) >>> 31;
            previous = pointer;
        }
        putInt(residues, head, 0);
        return 4 * 8 * unusual < head - Pages.HEADER && usual <= Long.BYTES * MAX_STRIDE ? usual / Long.BYTES : 0;
    }

    /** Gives each word the length of the item before its own. Those before the second item get one word. */
    private void measureItems(byte[] page, int from, int head, int words) {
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
                int next = group * Long.SIZE + Long.numberOfTrailingZeros(bits);
                fill(start, next, distance);
                distance = next - start;
                start = next;
            }
        }
        fill(start, words, distance);
    }

    private void fill(int from, int to, int distance) {
        Arrays.fill(distances, from, Math.max(from, to), (char) (Long.BYTES * distance));
    }

    @Override
    public void decode(byte[] packed, int packedLength, byte[] target, int to, int length) {
        int head = u16At(packed, 0);
        if (head == 0 && packedLength >= 2) {
            lz4.decompress(packed, 2, packedLength - 2, target, to, length);
            return;
        }
        int stride = u16At(packed, 2);
        int headWords = Math.ceilDiv(head, Long.BYTES);
        int words = (length - head) / Long.BYTES;
        if (!PageShape.isPossible(head, length) || stride > Math.min(words, MAX_STRIDE)) {
            throw new CorruptInputException("head or stride do not fit the piece", 0);
        }
        int maskWords = Math.ceilDiv(headWords + words, Long.BYTES);
        int in = Masks.unpack(
                packed, HEADER + maskWords, packed, HEADER, maskWords, maskDistance(stride), masks, MASKS_AT);
        in = Masks.unpack(packed, in, masks, MASKS_AT, headWords, 0, residues, 0);
        restorePointers(target, to, head);
        if (stride == 0) {
            measureItems(target, to, head, words);
            in = Masks.unpack(packed, in, masks, MASKS_AT + headWords, words, distances, target, to + head);
        } else {
            in = Masks.unpack(packed, in, masks, MASKS_AT + headWords, stride, 0, target, to + head);
            in = Masks.unpack(
                    packed,
                    in,
                    masks,
                    MASKS_AT + headWords + stride,
                    words - stride,
                    Long.BYTES * stride,
                    target,
                    to + head + Long.BYTES * stride);
        }
        if (in != packedLength) {
            throw new CorruptInputException("masks and kept bytes disagree", in);
        }
    }

    private void restorePointers(byte[] target, int to, int head) {
        System.arraycopy(residues, 0, target, to, Pages.HEADER);
        int offset = 0;
        int rest = 0;
        for (int at = Pages.HEADER; at < head; at += 4) {
            int residue = intAt(residues, at);
            rest ^= residue;
            offset = residue ^ PageShape.expectedOffset(offset, Pages.length(rest));
            putInt(target, to + at, (rest & ~0x7FFF) | (offset & 0x7FFF));
        }
    }
}
