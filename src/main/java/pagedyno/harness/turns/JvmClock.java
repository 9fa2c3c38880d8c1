package pagedyno.harness.turns;

import java.util.concurrent.locks.LockSupport;
import pagedyno.harness.host.Clocks;
import pagedyno.harness.host.LinuxThreads;
import pagedyno.harness.host.ProcessCpu;
import pagedyno.harness.host.ThreadTimes;

/** The real clocks of this JVM. */
final class JvmClock implements TurnClock {
    private final ThreadTimes threads = new ThreadTimes();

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

    /** Where the system does not tell, all time off the core counts as waiting. */
    @Override
    public Waits waits() {
        if (!LinuxThreads.ARE_KNOWN) {
            return new Waits(System.nanoTime(), 0);
        }
        return new Waits(Clocks.threadSleeps(), threads.ownReadyNanos());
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
    public ThreadTimes.Reading others() {
        return threads.read();
    }

    @Override
    public boolean helperHasWork() {
        return threads.helperHasWork();
    }

    @Override
    public long collections() {
        return Clocks.collections();
    }

    @Override
    public void collectAll() {
        System.gc();
    }

    @Override
    public long childrenTicks() {
        return ProcessCpu.childrenTicks(ProcessHandle.current());
    }

    @Override
    public boolean compilerHasWork() {
        return threads.compilerHasWork();
    }

    @Override
    public void rest() {
        LockSupport.parkNanos(10_000_000);
    }
}
