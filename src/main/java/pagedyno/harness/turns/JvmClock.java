package pagedyno.harness.turns;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;
import pagedyno.harness.host.Clocks;

/** The real clocks of this JVM. */
final class JvmClock implements TurnClock {
    private static final File THREADS = new File("/proc/self/task");

    private final long readingCost;

    JvmClock() {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 500; i++) {
            least = Math.min(least, -Clocks.threadCpu() + Clocks.threadCpu());
        }
        readingCost = least;
    }

    @Override
    public long wall() {
        return System.nanoTime();
    }

    @Override
    public long threadCpu() {
        return Clocks.threadCpu();
    }

    @Override
    public long readingCost() {
        return readingCost;
    }

    @Override
    public long processCpu() {
        return Clocks.processCpu();
    }

    @Override
    public long allocatedBytes() {
        return Clocks.threadAllocation();
    }

    @Override
    public long compilerCpu() {
        return Clocks.compilerCpu();
    }

    /** Linux lists a thread as R while it runs or waits for a core. A compiler with an empty queue sleeps. */
    @Override
    public boolean compilerHasWork() {
        for (String thread : requireNonNullElse(THREADS.list(), new String[0])) {
            try (InputStream stat = new FileInputStream(new File(THREADS, thread + "/stat"))) {
                if (new String(stat.readNBytes(64), ISO_8859_1).contains(" CompilerThre) R")) {
                    return true;
                }
            } catch (IOException ended) {
                // A thread that has ended has no work.
            }
        }
        return false;
    }

    @Override
    public void rest() {
        LockSupport.parkNanos(10_000_000);
    }
}
