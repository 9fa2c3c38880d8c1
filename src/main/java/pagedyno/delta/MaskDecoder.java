package pagedyno.delta;

import static pagedyno.kernel.bytes.LittleEndian.u16At;

import pagedyno.codec.CorruptInputException;
import pagedyno.kernel.bytes.Copies;

/** Carries out the steps of a {@link MaskDelta}. */
final class MaskDecoder {
    private MaskDecoder() {}

    static void decode(TupleBody old, byte[] delta, int start, int end, TupleBody updated) {
        byte[] target = updated.bytes();
        int out = updated.offset();
        int outEnd = out + updated.length();
        int oldEnd = old.offset() + old.length();
        // Wide, so that no number of moves can wrap it round.
        long cursor = (long) old.offset() + old.prelude() - updated.prelude();
        for (int in = start; in < end; ) {
            int offset = in - start;
            int kind = delta[in] & 0xE0;
            int code = delta[in++] & 0x1F;
            int count = code + 1;
            if (code >= MaskDelta.SHORT_COUNTS) {
                int size = code == MaskDelta.LONG_COUNT ? 2 : 1;
                require(size <= end - in, offset);
                count = size == 2 ? u16At(delta, in) : (code - MaskDelta.SHORT_COUNTS) << 8 | (delta[in] & 0xFF);
                in += size;
            }
            if (kind == MaskDelta.FORWARDS || kind == MaskDelta.BACKWARDS) {
                cursor += kind == MaskDelta.FORWARDS ? count : -count;
                continue;
            }
            int length = kind == MaskDelta.MASKED ? count * Long.BYTES : count;
            require(length <= outEnd - out, offset);
            switch (kind) {
                case MaskDelta.KEEP, MaskDelta.MASKED -> {
                    require(cursor >= old.offset() && cursor + length <= oldEnd, offset);
                    System.arraycopy(old.bytes(), (int) cursor, target, out, length);
                    if (kind == MaskDelta.MASKED) {
                        in = patch(delta, in, end, target, out, count, offset);
                    }
                }
                case MaskDelta.LITERAL -> {
                    require(length <= end - in, offset);
                    System.arraycopy(delta, in, target, out, length);
                    in += length;
                }
                case MaskDelta.REPEAT_ONE, MaskDelta.REPEAT_TWO -> {
                    int period = kind == MaskDelta.REPEAT_ONE ? 1 : 2;
                    require(period <= out - updated.offset(), offset);
                    Copies.match(target, out, period, length, outEnd);
                }
                default -> throw new CorruptInputException("mask delta is of an unknown format", offset);
            }
            out += length;
            cursor += length;
        }
        require(cursor >= old.offset() && oldEnd - cursor == outEnd - out, end - start);
        System.arraycopy(old.bytes(), (int) cursor, target, out, outEnd - out);
    }

    /** Replaces the masked bytes of some words, and returns where their input ends. */
    private static int patch(byte[] delta, int from, int end, byte[] target, int to, int words, int offset) {
        int in = from;
        for (int word = 0; word < words; word++) {
            require(in < end && Integer.bitCount(delta[in] & 0xFF) < end - in, offset);
            for (int mask = delta[in++] & 0xFF; mask != 0; mask &= mask - 1) {
                target[to + word * Long.BYTES + Integer.numberOfTrailingZeros(mask)] = delta[in++];
            }
        }
        return in;
    }

    private static void require(boolean holds, int offset) {
        if (!holds) {
            throw new CorruptInputException("mask delta does not fit the tuples", offset);
        }
    }
}
