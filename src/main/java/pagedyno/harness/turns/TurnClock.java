package pagedyno.harness.turns;

/** What the timer reads, in nanoseconds and bytes. Its tests drive one of their own. */
interface TurnClock {
    long wall();

    long threadCpu();

    /** What two readings of {@link #threadCpu} cost when nothing lies between them. */
    long readingCost();

    long processCpu();

    long allocatedBytes();

    /** The CPU time of the JVM's own threads: its compilers, above all. */
    long compilerCpu();

    /** Whether a compiler thread has work right now, also where it gets no CPU for it. */
    boolean compilerHasWork();

    /** Leaves the core to other threads for some milliseconds. */
    void rest();
}
