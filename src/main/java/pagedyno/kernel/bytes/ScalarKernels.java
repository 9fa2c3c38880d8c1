package pagedyno.kernel.bytes;

import static pagedyno.kernel.bytes.LittleEndian.intAt;

/** The plain loops, which also finish what is too short for a vector. */
class ScalarKernels implements Kernels {
    @Override
    public int max(byte[] bytes, int from, int to) {
        int max = 0;
        for (int at = from; at < to; at++) {
            max = Math.max(max, bytes[at] & 0xFF);
        }
        return max;
    }

    @Override
    public int firstAtLeast(byte[] bytes, int from, int to, int bar) {
        int at = from;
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
