package pagedyno.kernel.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Unaligned, bounds-checked access to the words of a byte array. */
public final class LittleEndian {
    private static final VarHandle CHAR = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    public static int u16At(byte[] bytes, int index) {
        return (char) CHAR.get(bytes, index);
    }

    public static int intAt(byte[] bytes, int index) {
        return (int) INT.get(bytes, index);
    }

    public static long longAt(byte[] bytes, int index) {
        return (long) LONG.get(bytes, index);
    }

    public static void putU16(byte[] bytes, int index, int value) {
        CHAR.set(bytes, index, (char) value);
    }

    public static void putInt(byte[] bytes, int index, int value) {
        INT.set(bytes, index, value);
    }

    public static void putLong(byte[] bytes, int index, long value) {
        LONG.set(bytes, index, value);
    }
}
