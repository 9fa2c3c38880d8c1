package pagedyno.bench.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import pagedyno.harness.result.Failure;

/** A reused slice of an array, with bytes on both sides that show a write outside it. */
final class GuardedSlice {
    private static final byte[] GUARD = "guard".repeat(20).getBytes(UTF_8);

    final int offset;
    private byte[] bytes = {};
    private int length;

    GuardedSlice(int offset) {
        this.offset = Objects.checkIndex(offset, GUARD.length);
    }

    /** Returns the array. */
    byte[] resize(int newLength) {
        length = newLength;
        if (bytes.length < offset + length + GUARD.length) {
            bytes = Arrays.copyOf(GUARD, offset + length + GUARD.length);
        }
        System.arraycopy(GUARD, 0, bytes, offset + length, GUARD.length);
        return bytes;
    }

    byte[] bytes() {
        return bytes;
    }

    void checkGuards() {
        if (!Arrays.equals(GUARD, 0, offset, bytes, 0, offset)
                || !Arrays.equals(GUARD, 0, GUARD.length, bytes, offset + length, offset + length + GUARD.length)) {
            throw new Failure("it wrote outside its " + length + " bytes of room");
        }
    }
}
