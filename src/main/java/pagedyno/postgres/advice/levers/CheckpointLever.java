package pagedyno.postgres.advice.levers;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.recompress.ImageSums;
import pagedyno.postgres.advice.tally.Checkpoints;
import pagedyno.postgres.advice.tally.Cycles;

/** Spaces out the checkpoints that the settings start. It needs their present values, and a whole cycle. */
final class CheckpointLever {
    /** Recovery takes ever longer, and little is gained beyond this. */
    private static final int LONGEST_SECONDS = 3600;

    /** A smaller factor is preferred while it gives this share of the best saving. */
    private static final double NEARLY = 0.9;

    private static final int MOST_TIMES = 200;

    private final Evidence evidence;
    private final CheckpointCauses causes;
    private final Checkpoints checkpoints;
    private final Map<Integer, ImageSums> going = new TreeMap<>();

    /** Where no setting is known to start them, the figures are for fewer checkpoints of any kind, and no lever follows. */
    CheckpointLever(Evidence evidence) {
        this.evidence = evidence;
        causes = evidence.causes;
        Cycles cycles = evidence.tallies.cycles;
        checkpoints = cycles.checkpoints;
        IntPredicate stays = causes.anyBySettings() ? causes::stays : _ -> false;
        Cycles.FACTORS.stream()
                .filter(cycles::reaches)
                .forEach(factor -> going.put(factor, cycles.going(factor, stays)));
    }

    private double saving(int factor, String setting) {
        return evidence.bytesOf(requireNonNull(going.get(factor)), setting);
    }

    private double saving(int factor) {
        return saving(factor, evidence.today.setting());
    }

    /** How many cycles should become one. */
    Optional<Integer> factor() {
        List<Integer> allowed = Lists.where(
                going.keySet(),
                factor -> causes.anyBySettings() && timeout(factor) <= Math.max(LONGEST_SECONDS, limits().seconds()));
        double best = allowed.stream().mapToDouble(this::saving).max().orElse(0);
        return Lists.find(allowed, factor -> saving(factor) >= NEARLY * best);
    }

    private CheckpointCauses.Limits limits() {
        return causes.limits.orElseThrow();
    }

    /** Long enough for so many of the longest cycles. */
    private long timeout(int factor) {
        DoubleStream lengths = causes.counted().mapToDouble(causes::seconds);
        double longest = lengths.filter(Double::isFinite).max().orElse(0) + 1;
        long needed = causes.count(CheckpointCauses.TIMEOUT) > 0
                ? limits().seconds()
                : Math.min(limits().seconds(), Math.round(longest));
        return Math.max(limits().seconds(), factor * needed);
    }

    /** Room for so many of the busiest. A cycle may reach a segment further than those that it finished. */
    private long maxWalBytes(int factor) {
        long segments =
                factor * (causes.counted().mapToLong(causes::segments).max().orElse(0) + 1);
        return Math.max(
                limits().bytes(),
                (long) Math.ceil((double) segments * (1 + limits().completionTarget()))
                        * evidence.format.segmentSize());
    }

    Proposal propose(int factor) {
        List<Sql> statements = new ArrayList<>();
        String price = "Recovery after a crash replays up to " + factor + " times as many changes.";
        if (timeout(factor) > limits().seconds()) {
            statements.add(evidence.server.set(CheckpointCauses.TIMEOUT, timeout(factor) + "s"));
        }
        if (maxWalBytes(factor) > limits().bytes()) {
            statements.add(evidence.server.set(CheckpointCauses.SIZE, (maxWalBytes(factor) >> 20) + "MB"));
            price += " pg_wal needs room for " + (maxWalBytes(factor) >> 20) + "MB.";
        }
        statements.add(Sql.RELOAD);
        String change = "Space checkpoints " + factor + " times as far apart";
        String seen = "In this WAL, " + causes.describe() + ".";
        Lever lever = evidence.lever("checkpoints", change, seen, saving(factor), false, price, statements);
        return new Proposal(lever, given -> saving(factor, given.setting()));
    }

    /** What was seen, where it carries no advice. */
    Optional<String> finding() {
        double saved = going.keySet().stream().findFirst().map(this::saving).orElse(0.0);
        if (causes.anyBySettings() || saved < Advice.LEAST_SHARE * evidence.recordBytes) {
            return Optional.empty();
        }
        String why = causes.limits.isEmpty()
                ? "The WAL does not show checkpoint_timeout and max_wal_size: give --connect for advice on them."
                : "Neither checkpoint_timeout nor max_wal_size started them, as those are set now. log_checkpoints shows what did: a command, a backup or a restart.";
        return Optional.of("The checkpoints came " + NumberText.count(median(Checkpoints.Start::seconds)) + " s and "
                + NumberText.bytes(median(Checkpoints.Start::lsn))
                + " apart, as medians. Every second one brought images that make up " + evidence.percent(saved)
                + " of the records. " + why);
    }

    private double median(ToDoubleFunction<Checkpoints.Start> figure) {
        return Intervals.median(checkpoints.distances(figure));
    }

    WalAnswer.Checkpoints describe() {
        boolean hasCycle = checkpoints.finished().size() >= 2;
        return new WalAnswer.Checkpoints(
                checkpoints.finished().size(),
                hasCycle ? median(Checkpoints.Start::seconds) : null,
                hasCycle ? Math.round(median(start -> (double) start.lsn())) : null,
                hasCycle ? causes.main() : null,
                checkpoints.finished().stream()
                        .limit(MOST_TIMES)
                        .map(start -> Instant.ofEpochSecond(Math.clamp((long) start.seconds(), 0, 1L << 40))
                                .toString())
                        .toList(),
                going.entrySet().stream()
                        .map(fewer -> evidence.storage.without(
                                fewer.getKey(),
                                evidence.tallies.breakdown.total.images - fewer.getValue().images,
                                null,
                                setting -> saving(fewer.getKey(), setting)))
                        .toList());
    }
}
