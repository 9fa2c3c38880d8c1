package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;

/** The plain loops, which also finish what is too short for a vector. */
class ScalarKernels implements Kernels {
    /** A maximum seldom rises, so this goes from one rise to the next. */
    @Override
    public int max(byte[] bytes, int from, int to) {
        int max = 0;
        for (int at = from; max < 255 && (at = scan(bytes, at, to, max + 1)) < to; at++) {
            max = bytes[at] & 0xFF;
        }
        return max;
    }

    @Override
    public int firstAtLeast(byte[] bytes, int from, int to, int bar) {
        return scan(bytes, from, to, bar);
    }

    private static int scan(byte[] bytes, int from, int to, int bar) {
        // The sum carries into a byte's top bit where its low seven bits reach those of the bar.
        long rest = Lanes.broadcast(128 - (bar & 127));
        long eitherWillDo = bar < 128 ? -1 : 0;
        int at = from;
        for (; Copies.isBefore(at + 7, to); at += Long.BYTES) {
            long word = longAt(bytes, at);
            long low = (word & ~Lanes.TOPS) + rest;
            long reached = ((low & word) | ((low | word) & eitherWillDo)) & Lanes.TOPS;
            if (reached != 0) {
                return at + Matches.equalLowBytes(reached);
            }
        }
        while (at < to && (bytes[at] & 0xFF) < bar) {
            at++;
        }
        return at;
    }

    @Override
    public int indexOf(short[] values, int from, int to, short value) {
        int at = from;
        while (at < to && values[at] != value) {
            at++;
        }
        return at;
    }

    @Override
    public void multiplyWords(byte[] bytes, int count, int multiplier, int bits, int[] products) {
        for (int at = 0; at < count; at++) {
            products[at] = (intAt(bytes, at) * multiplier) >>> (Integer.SIZE - bits);
        }
    }

    @Override
    public String path() {
        return "scalar";
    }
}
