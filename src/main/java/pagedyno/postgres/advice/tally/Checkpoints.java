package pagedyno.postgres.advice.tally;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import pagedyno.input.wal.WalRecord;

/** Where and when each checkpoint cycle starts. The start of the input counts as the first. */
public final class Checkpoints {
    /** The time is in seconds since 1970: the checkpoint's own, or else that of a commit nearby, or NaN. */
    public record Start(long lsn, double seconds) {}

    private final List<Start> starts = new ArrayList<>();
    private final List<Start> finished = new ArrayList<>();
    private double now = Double.NaN;
    private long end;

    /** Returns whether the record shows that a cycle has started, which may have been a while ago. */
    boolean see(WalRecord record) {
        end = record.lsn();
        if (starts.isEmpty()) {
            starts.add(new Start(end, Double.NaN));
        }
        if (record.commitMicros() > 0) {
            now = (double) WalRecord.EPOCH.getEpochSecond() + (double) record.commitMicros() / 1e6;
            if (starts.size() == 1 && Double.isNaN(starts.getFirst().seconds)) {
                starts.set(0, new Start(starts.getFirst().lsn, now));
            }
        }
        long redo = record.redoPoint();
        boolean opens = redo > starts.getLast().lsn && redo <= end;
        if (opens) {
            open(new Start(redo, now));
        }
        if (record.isCheckpoint()) {
            finished.add(new Start(redo, (double) record.checkpointSeconds()));
            starts.set(starts.size() - 1, new Start(starts.getLast().lsn, finished.getLast().seconds));
        }
        return opens;
    }

    void open(Start start) {
        starts.add(start);
    }

    /** A page's LSN is where its last record ends, so one that equals a cycle's start lies before it. Returns -1 before the input. */
    int cycleOfChange(long pageLsn) {
        int cycle = starts.size() - 1;
        while (cycle >= 0 && cycle >= starts.size() - Cycles.OLD && starts.get(cycle).lsn >= pageLsn) {
            cycle--;
        }
        return cycle;
    }

    public List<Start> starts() {
        return starts;
    }

    /** Those whose record was read. */
    public List<Start> finished() {
        return finished;
    }

    /** Where a cycle ends; for the last, the input's last record and last commit. */
    public Start endOf(int cycle) {
        return cycle + 1 < starts.size() ? starts.get(cycle + 1) : new Start(end, now);
    }

    /** The time of the last commit so far. */
    double now() {
        return now;
    }

    /** From each finished checkpoint to the next. */
    public List<Double> distances(ToDoubleFunction<Start> figure) {
        return IntStream.range(1, finished.size())
                .mapToObj(i -> figure.applyAsDouble(finished.get(i)) - figure.applyAsDouble(finished.get(i - 1)))
                .toList();
    }
}
