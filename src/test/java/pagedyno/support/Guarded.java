package pagedyno.support;

import java.util.Arrays;

/** A slice between guard bytes, which shows any write outside it. */
public final class Guarded {
    private static final byte GUARD = (byte) 0xA5;

    public final byte[] array;
    public final int offset;
    public final int length;

    public Guarded(int length, int offset, int after) {
        this.offset = offset;
        this.length = length;
        array = new byte[offset + length + after];
        Arrays.fill(array, GUARD);
    }

    public static Guarded holding(byte[] bytes, int offset, int after) {
        Guarded slice = new Guarded(bytes.length, offset, after);
        System.arraycopy(bytes, 0, slice.array, offset, bytes.length);
        return slice;
    }

    public byte[] first(int count) {
        for (int at = 0; at < array.length; at = at + 1 == offset ? offset + length : at + 1) {
            if (array[at] != GUARD && (at < offset || at >= offset + length)) {
                throw new AssertionError(
                        "byte " + (at - offset) + " lies outside a slice of " + length + ", and was written");
            }
        }
        return Arrays.copyOfRange(array, offset, offset + count);
    }
}
