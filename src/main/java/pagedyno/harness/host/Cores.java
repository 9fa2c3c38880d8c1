package pagedyno.harness.host;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.BitSet;

/** Holds a thread on one core, so that sides in different JVMs meet the same changes of its speed. That halves their scatter. */
public final class Cores {
    private static final int MASK_WORDS = 16;
    private static final BitSet ALLOWED = call("sched_getaffinity", new BitSet());

    private Cores() {}

    /** Holds the calling thread on the last of the cores that this JVM may use, or frees it again. Only Linux does. */
    public static void hold(boolean onOne) {
        BitSet cores = (BitSet) ALLOWED.clone();
        cores.clear(0, onOne ? Math.max(0, cores.length() - 1) : 0);
        var _ = call("sched_setaffinity", cores);
    }

    private static BitSet call(String function, BitSet cores) {
        long[] mask = Arrays.copyOf(cores.toLongArray(), MASK_WORDS);
        try {
            if (LinuxThreads.ARE_KNOWN) {
                MethodHandle handle = Clocks.libc(function, JAVA_INT, JAVA_LONG, ADDRESS);
                var _ = (int) handle.invokeExact(0, (long) Long.BYTES * MASK_WORDS, MemorySegment.ofArray(mask));
            }
            return BitSet.valueOf(mask);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
