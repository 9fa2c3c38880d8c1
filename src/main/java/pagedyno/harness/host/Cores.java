package pagedyno.harness.host;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;

/** Holds threads on certain cores, so that sides in different JVMs meet the same core's changes of speed. Only Linux does. */
public final class Cores {
    private static final int MASK_WORDS = 16;
    private static final FunctionDescriptor CALL = FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_LONG, ADDRESS);

    /** Stands for the calling thread. */
    public static final int THIS_THREAD = 0;

    private static final BitSet ALLOWED = BitSet.valueOf(call("sched_getaffinity", THIS_THREAD, new BitSet()));

    private Cores() {}

    /** Holds a thread, by its id in Linux, on the last so many of the cores that this JVM may use. */
    public static void hold(int thread, int count) {
        BitSet cores = (BitSet) ALLOWED.clone();
        ALLOWED.stream().limit(Math.max(0, ALLOWED.cardinality() - count)).forEach(cores::clear);
        var _ = call("sched_setaffinity", thread, cores);
    }

    public static void release(int thread) {
        hold(thread, Integer.MAX_VALUE);
    }

    /** A thread that has ended meanwhile makes the call fail, which does no harm. */
    private static long[] call(String function, int thread, BitSet cores) {
        long[] mask = Arrays.copyOf(cores.toLongArray(), MASK_WORDS);
        Linker linker = Linker.nativeLinker();
        linker.defaultLookup().find(function).ifPresent(address -> {
            try {
                var _ = (int) linker.downcallHandle(address, CALL, Linker.Option.critical(true))
                        .invokeExact(thread, (long) Long.BYTES * MASK_WORDS, MemorySegment.ofArray(mask));
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        });
        return mask;
    }
}
