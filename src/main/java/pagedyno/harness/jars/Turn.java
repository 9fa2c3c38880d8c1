package pagedyno.harness.jars;

import pagedyno.harness.guest.TurnProfiler.Report;
import pagedyno.harness.jars.JarBenchmark.Slot;

/** What a fork did in one iteration of JMH's, which is a declared iteration or a piece of one. */
record Turn(Slot slot, Report report, Cpu cpu) {
    /**
     * Nanoseconds, which are NaN where the system does not tell.
     *
     * @param benchmark the CPU time of the workers, and of any thread that they have started
     * @param ready how long those threads waited for a core
     * @param starved how long the busiest of them did, if it never waited for anything else
     * @param betweenTurns their CPU time since the last turn
     */
    record Cpu(double benchmark, double collector, double ready, double starved, double betweenTurns) {}
}
