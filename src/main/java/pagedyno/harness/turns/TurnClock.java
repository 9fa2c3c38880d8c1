package pagedyno.harness.turns;

import pagedyno.harness.host.ThreadTimes;

/** What the timer reads, in nanoseconds and bytes. Its tests drive one of their own. */
interface TurnClock {
    long wall();

    long threadCpu();

    /** What two readings of {@link #threadCpu} cost when nothing lies between them. */
    long readingCost();

    /** How often this thread has gone to sleep or blocked, and how long it has been ready without a core. */
    record Waits(long count, long readyNanos) {}

    Waits waits();

    long processCpu();

    long allocatedBytes();

    /** The CPU time of all other threads. */
    ThreadTimes.Reading others();

    /** Whether a thread that some row has started is running, or waiting for a core. */
    boolean helperHasWork();

    long collections();

    /** Leaves nothing of the harness's for the next collections to copy. */
    void collectAll();

    /** Grows with the CPU time of the processes that this one has started. */
    long childrenTicks();

    /** Whether a compiler thread has work right now, also where it gets no CPU for it. */
    boolean compilerHasWork();

    /** Leaves the core to other threads for some milliseconds. */
    void rest();
}
