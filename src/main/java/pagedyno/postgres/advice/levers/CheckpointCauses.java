package pagedyno.postgres.advice.levers;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.NumberText;
import pagedyno.input.wal.WalFormat;
import pagedyno.postgres.advice.catalog.ServerSettings;
import pagedyno.postgres.advice.tally.Checkpoints;
import pagedyno.postgres.advice.tally.Cycles;

/** What started each checkpoint. The WAL does not say, so it follows from the server's settings, where those are known. */
final class CheckpointCauses {
    static final String TIMEOUT = "checkpoint_timeout";
    static final String SIZE = "max_wal_size";

    /** A command, a backup or a restart; or anything, without the settings. */
    private static final String OTHER = "other";

    /** The least that {@code checkpoint_timeout} can be. */
    private static final int SHORTEST_SECONDS = 30;

    private final Cycles cycles;
    private final Checkpoints checkpoints;
    private final int segmentBytes;
    final Optional<Limits> limits;

    /** By the cycle that it started. */
    private final List<String> causes = new ArrayList<>(List.of(OTHER));

    /** A checkpoint starts once the WAL has grown by {@code max_wal_size} over {@code 1 + checkpoint_completion_target}. */
    record Limits(long seconds, long bytes, double completionTarget) {}

    CheckpointCauses(Cycles cycles, ServerSettings server, WalFormat format) {
        this.cycles = cycles;
        checkpoints = cycles.checkpoints;
        segmentBytes = format.segmentSize();
        limits = server.seconds(TIMEOUT)
                .filter(seconds -> seconds > 0)
                .flatMap(seconds -> server.maxWalBytes()
                        .flatMap(bytes -> server.completionTarget().map(target -> new Limits(seconds, bytes, target))));
        for (int cycle = 0; cycle + 1 < checkpoints.starts().size(); cycle++) {
            causes.add(limits.isEmpty() ? OTHER : whatEnded(cycle, limits.orElseThrow()));
        }
    }

    /** An idle server skips timed checkpoints. The input may start a little after the first cycle did. */
    private String whatEnded(int cycle, Limits limit) {
        double late = Math.IEEEremainder(seconds(cycle), (double) limit.seconds);
        double slack = 2 + (cycle == 0 ? 0.2 : 0.05) * (double) limit.seconds;
        if (seconds(cycle) > (double) limit.seconds / 2 && Math.abs(late) <= slack) {
            return TIMEOUT;
        }
        long wholeSegments = limit.bytes / segmentBytes;
        long allowed = Math.max(1, (long) ((double) wholeSegments / (1 + limit.completionTarget)));
        return segments(cycle) >= allowed ? SIZE : OTHER;
    }

    double seconds(int cycle) {
        return checkpoints.endOf(cycle).seconds()
                - checkpoints.starts().get(cycle).seconds();
    }

    /** How many segments it finished. */
    long segments(int cycle) {
        return checkpoints.endOf(cycle).lsn() / segmentBytes
                - checkpoints.starts().get(cycle).lsn() / segmentBytes;
    }

    /** The cycles from the first checkpoint that is kept on. */
    IntStream counted() {
        return IntStream.range(cycles.firstKept(), causes.size());
    }

    long count(String cause) {
        return startedBy(cause).count();
    }

    private IntStream startedBy(String cause) {
        return counted().skip(1).filter(cycle -> causes.get(cycle).equals(cause));
    }

    boolean anyBySettings() {
        return count(TIMEOUT) + count(SIZE) > 0;
    }

    /** Whether no setting would remove a cycle's checkpoint. */
    boolean stays(int cycle) {
        return causes.get(cycle).equals(OTHER);
    }

    boolean mayFollowSize() {
        return limits.isPresent() ? count(SIZE) > 0 : count(OTHER) > 0 && !areEvenInTime();
    }

    private boolean areEvenInTime() {
        List<Double> seconds = checkpoints.distances(Checkpoints.Start::seconds);
        return areEven(seconds, 0.05) && seconds.getFirst() >= SHORTEST_SECONDS - 1;
    }

    private static boolean areEven(List<Double> values, double spread) {
        return values.size() >= 2 && Collections.max(values) <= (1 + spread) * Collections.min(values);
    }

    /** The setting that ended the cycles with most of the WAL. Without the settings, only an even beat tells. */
    @Nullable
    String main() {
        if (limits.isEmpty()) {
            return areEvenInTime()
                    ? TIMEOUT
                    : areEven(checkpoints.distances(start -> (double) start.lsn()), 0.1) && fillsSegments()
                            ? SIZE
                            : null;
        }
        String most = Collections.max(
                List.of(OTHER, TIMEOUT, SIZE),
                Comparator.comparingLong(cause -> startedBy(cause)
                        .mapToLong(cycle -> checkpoints.starts().get(cycle).lsn()
                                - checkpoints.starts().get(cycle - 1).lsn())
                        .sum()));
        return most.equals(OTHER) ? null : most;
    }

    /** Such a checkpoint is asked for when a segment is full, so it starts early in the next. */
    private boolean fillsSegments() {
        return checkpoints.finished().stream().skip(1).allMatch(start -> start.lsn() % segmentBytes < segmentBytes / 4);
    }

    String describe() {
        return Stream.of(TIMEOUT, SIZE, OTHER)
                .filter(cause -> count(cause) > 0)
                .map(cause -> (cause.equals(OTHER) ? "something else" : cause) + " started "
                        + NumberText.count(count(cause), "checkpoint"))
                .collect(joining(", and "));
    }
}
