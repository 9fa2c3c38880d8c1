package pagedyno.harness.suite.row;

import java.util.Arrays;
import pagedyno.harness.result.Failure;

/** Checks that a decoder has restored some bytes. All rows share these loops, so the JIT compiles them once. */
public final class Outputs {
    private Outputs() {}

    /** Makes every byte of the target wrong, so that one which a decoder skips cannot pass. */
    public static void spoil(byte[] right, int from, int length, byte[] target, int to) {
        for (int i = 0; i < length; i++) {
            target[to + i] = (byte) ~right[from + i];
        }
    }

    public static void check(byte[] right, int from, int length, byte[] target, int to) {
        int mismatch = Arrays.mismatch(right, from, from + length, target, to, to + length);
        if (mismatch >= 0) {
            throw new Failure("byte " + mismatch + " came back wrong");
        }
    }
}
