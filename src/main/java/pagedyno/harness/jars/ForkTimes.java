package pagedyno.harness.jars;

import java.util.List;
import pagedyno.harness.host.LinuxThreads;
import pagedyno.harness.host.ThreadTimes;
import pagedyno.harness.host.ThreadTimes.Reading;
import pagedyno.harness.host.ThreadTimes.Scheduled;

/** The CPU time of another JVM's turns, read from outside. Make it before that JVM's benchmark runs. */
final class ForkTimes {
    /** A thread that ran or was ready for this share of a turn has waited for nothing but a core. */
    private static final double NEVER_WAITED = 0.95;

    private final ThreadTimes threads;
    private Reading lastEnd;
    private Reading start;

    ForkTimes(long pid) {
        threads = new ThreadTimes(pid);
        lastEnd = threads.read();
        start = lastEnd;
    }

    void startTurn() {
        start = threads.read();
    }

    Turn.Cpu endTurn(long wall) {
        if (!LinuxThreads.ARE_KNOWN) {
            return new Turn.Cpu(Double.NaN, Double.NaN, Double.NaN, 0, Double.NaN);
        }
        Reading before = lastEnd;
        lastEnd = threads.read();
        return between(before, start, lastEnd, threads.helpersLately(), wall);
    }

    /** Takes the readings at the end of the turn before, and at the start and the end of this one. */
    static Turn.Cpu between(Reading before, Reading start, Reading end, List<Scheduled> helpers, long wall) {
        Scheduled busiest = new Scheduled(0, 0);
        double ready = 0;
        for (Scheduled thread : helpers) {
            ready += (double) thread.queued();
            busiest = thread.ran() > busiest.ran() ? thread : busiest;
        }
        // Where a thread sleeps, the time in which it wakes up is part of what the sleep costs.
        boolean neverWaited = (double) (busiest.ran() + busiest.queued()) >= NEVER_WAITED * (double) wall;
        return new Turn.Cpu(
                (double) (end.helpers() - start.helpers()),
                (double) (end.collector() - before.collector()),
                ready,
                neverWaited ? (double) Math.clamp(wall - busiest.ran(), 0, busiest.queued()) : 0,
                (double) (start.helpers() - before.helpers()));
    }
}
