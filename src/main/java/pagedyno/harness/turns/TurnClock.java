package pagedyno.harness.turns;

import java.util.concurrent.locks.LockSupport;
import pagedyno.harness.host.Clocks;
import pagedyno.harness.host.LinuxThreads;
import pagedyno.harness.host.ProcessCpu;
import pagedyno.harness.host.ThreadTimes;

/** What the timer reads, in nanoseconds and bytes. Its tests override all of it with a machine of their own. */
class TurnClock {
    /** How often this thread has gone to sleep or blocked, and how long it has been ready without a core. */
    record Waits(long count, long readyNanos) {}

    private final ThreadTimes threads = new ThreadTimes();
    private long readingCost = Long.MAX_VALUE;

    TurnClock() {
        for (int i = 0; i < 500; i++) {
            readingCost = Math.min(readingCost, -Clocks.threadCpu() + Clocks.threadCpu());
        }
    }

    long wall() {
        return System.nanoTime();
    }

    long threadCpu() {
        return Clocks.threadCpu();
    }

    /** What two readings of {@link #threadCpu} cost when nothing lies between them. */
    long readingCost() {
        return readingCost;
    }

    /** Where the system does not tell, all time off the core counts as waiting. */
    Waits waits() {
        return LinuxThreads.ARE_KNOWN
                ? new Waits(Clocks.threadSleeps(), threads.ownReadyNanos())
                : new Waits(System.nanoTime(), 0);
    }

    long processCpu() {
        return Clocks.processCpu();
    }

    long allocatedBytes() {
        return Clocks.threadAllocation();
    }

    /** The CPU time of all other threads. */
    ThreadTimes.Reading others() {
        return threads.read();
    }

    boolean hasWork(ThreadTimes.Role role) {
        return threads.hasWork(role);
    }

    long collections() {
        return Clocks.collections();
    }

    /** Leaves nothing of the harness's for the next collections to copy. */
    void collectAll() {
        System.gc();
    }

    /** Grows with the CPU time of the processes that this one has started. */
    long childrenTicks() {
        return ProcessCpu.childrenTicks(ProcessHandle.current());
    }

    /** Leaves the core to other threads for some milliseconds. */
    void rest() {
        LockSupport.parkNanos(10_000_000);
    }
}
