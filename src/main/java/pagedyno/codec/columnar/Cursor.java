package pagedyno.codec.columnar;

import static pagedyno.bytes.LittleEndian.putU16;
import static pagedyno.bytes.LittleEndian.u16At;

import pagedyno.codec.CorruptInputException;

/** A place in a scratch array. Where it has a limit, {@link #check} refuses a place beyond that. */
final class Cursor {
    byte[] bytes = new byte[0];
    int at;
    int limit;

    void reset(byte[] array, int end) {
        bytes = array;
        at = 0;
        limit = end;
    }

    void put(int value) {
        bytes[at++] = (byte) value;
    }

    void putTwo(int value) {
        putU16(bytes, at, value);
        at += 2;
    }

    void put(byte[] source, int from, int length) {
        System.arraycopy(source, from, bytes, at, length);
        at += length;
    }

    int get() {
        return bytes[at++] & 0xFF;
    }

    int getTwo() {
        at += 2;
        return u16At(bytes, at - 2);
    }

    void get(byte[] target, int to, int length) {
        require(length <= limit - at);
        System.arraycopy(bytes, at, target, to, length);
        at += length;
    }

    void check() {
        require(at <= limit);
    }

    void require(boolean sound) {
        if (!sound) {
            throw new CorruptInputException("impossible field", at);
        }
    }
}
