package pagedyno.peer;

import java.util.Optional;
import pagedyno.harness.result.NumberText;
import pagedyno.peer.binding.JnaLibraries;

/** zstd asks the processor for its features in each new context, three times. A virtual machine makes that dear. */
public final class Cpuid {
    private static final int PER_CONTEXT = 3;
    private static final long NOTICEABLE_NANOS = 500;
    private static final long NANOS = measure();

    private Cpuid() {}

    private static long measure() {
        try {
            var _ = JnaLibraries.registerBaselines(Cpuid.class);
        } catch (LinkageError withoutOurC) {
            return 0;
        }
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 2000; i++) {
            long start = System.nanoTime();
            var _ = run_cpuid();
            least = Math.min(least, System.nanoTime() - start);
        }
        return least;
    }

    public static Optional<String> note() {
        return NANOS <= NOTICEABLE_NANOS
                ? Optional.empty()
                : Optional.of("A new zstd context spends " + NumberText.duration((double) (PER_CONTEXT * NANOS))
                        + " on cpuid in this virtual machine; other hardware may not.");
    }

    private static native int run_cpuid();
}
