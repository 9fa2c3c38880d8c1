package pagedyno.codec.columnar.small.entropy;

import static pagedyno.kernel.bytes.LittleEndian.putU16;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import pagedyno.codec.CorruptInputException;

/** A place in a scratch array. Where it has a limit, {@link #check} refuses a place beyond that. */
public final class Cursor {
    public byte[] bytes = new byte[0];
    public int at;
    public int limit;

    public void reset(byte[] array, int end) {
        bytes = array;
        at = 0;
        limit = end;
    }

    public void put(int value) {
        bytes[at++] = (byte) value;
    }

    public void putTwo(int value) {
        putU16(bytes, at, value);
        at += 2;
    }

    public void put(byte[] source, int from, int length) {
        System.arraycopy(source, from, bytes, at, length);
        at += length;
    }

    public int get() {
        return bytes[at++] & 0xFF;
    }

    public int getTwo() {
        at += 2;
        return u16At(bytes, at - 2);
    }

    public void get(byte[] target, int to, int length) {
        require(length <= limit - at);
        System.arraycopy(bytes, at, target, to, length);
        at += length;
    }

    public void check() {
        require(at <= limit);
    }

    public void require(boolean sound) {
        if (!sound) {
            throw new CorruptInputException("impossible field", at);
        }
    }
}
