package pagedyno.harness.compare;

import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.turns.Reply;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.RowSpec;

/** Gives the rows of a comparison round after round, until each is decided or the time is up. */
final class RoundSchedule {
    /**
     * Two copies of the same Java differ by some 3% within one JVM, by how each was compiled and where its data lies. So
     * a round with few rows holds several copies of each, which costs less than more rounds would.
     */
    private static final int MOST_COPIES = 4;

    private static final int PAIRS_IN_A_ROUND = 8;
    private static final int SCREENING_ROUNDS = 3;

    /** Copies are added only while a round stays this short, since a decision needs some ten rounds. */
    private static final double VERDICT_ROUND_SECONDS = 13;

    private static final double GATE_ROUND_SECONDS = 5;

    private final List<PairedRow> pairedRows;
    private final Rounds rounds;
    private final boolean isGate;

    /** Of the last round, for one copy of one row. It is unknown at first, which allows one copy. */
    private double secondsEachPair = Double.POSITIVE_INFINITY;

    RoundSchedule(List<PairedRow> pairedRows, Rounds rounds, boolean isGate) {
        this.pairedRows = pairedRows;
        this.rounds = rounds;
        this.isGate = isGate;
    }

    /** After the first round, none starts that would end too late. */
    void run(double maxSeconds, boolean oneLook, Progress progress) {
        long start = System.nanoTime();
        List<Case> cases = pairedRows.stream().map(row -> row.key).toList();
        Map<String, SequentialTest> tests = pairedRows.stream()
                .collect(toMap(one -> one.key.label(cases, one.key.impl(), one.key.op()), one -> one.test));
        for (List<PairedRow> open = pairedRows; !open.isEmpty(); ) {
            double secondsEachRow = runRound(open) / open.size();
            open = next(oneLook);
            double left = maxSeconds - (double) (System.nanoTime() - start) / 1e9;
            double roundSeconds = open.isEmpty() ? 0 : secondsEachPair * open.size() * copies(open);
            open = roundSeconds > left ? List.of() : open;
            int roundsToALook = open.stream()
                    .mapToInt(row -> row.test.roundsToNextLook())
                    .max()
                    .orElse(0);
            Estimates.show(
                    tests,
                    open.isEmpty()
                            ? ""
                            : "; the next check is in about "
                                    + NumberText.count(Math.min(left, roundsToALook * secondsEachRow * open.size()))
                                    + " s",
                    progress);
        }
        progress.show("");
    }

    /** The time is too short for many verdicts, so after a screening it goes to the rows most likely to have changed. */
    private List<PairedRow> next(boolean oneLook) {
        List<PairedRow> timed =
                pairedRows.stream().filter(row -> row.problem().isEmpty()).toList();
        boolean screens = !isGate && timed.size() > PAIRS_IN_A_ROUND;
        List<PairedRow> open = timed.stream().filter(row -> !row.test.settled()).toList();
        if (open.stream()
                .anyMatch(row -> row.test.launches() < (screens ? SCREENING_ROUNDS : SequentialTest.QUICK_LOOK))) {
            return open;
        }
        return open.stream()
                .sorted(Comparator.comparingDouble(row -> -row.test.suspicion()))
                .limit(oneLook ? 0 : screens ? PAIRS_IN_A_ROUND / MOST_COPIES : open.size())
                .toList();
    }

    private int copies(List<PairedRow> open) {
        double pairs =
                Math.min(PAIRS_IN_A_ROUND, (isGate ? GATE_ROUND_SECONDS : VERDICT_ROUND_SECONDS) / secondsEachPair);
        return open.stream().anyMatch(row -> row.specs(1).anyMatch(one -> one.memoryBytes() > 0 || one.needsOwnJvm()))
                ? 1
                : Math.clamp(Math.round(pairs) / open.size(), 1, MOST_COPIES);
    }

    /** Returns its seconds. */
    private double runRound(List<PairedRow> open) {
        long start = System.nanoTime();
        int copies = copies(open);
        List<List<RowSpec>> groups =
                rounds.groups(open.stream().flatMap(row -> row.specs(copies)).toList());
        Collections.shuffle(groups);
        List<List<Reply>> replies = groups.stream().map(rounds::time).toList();
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        secondsEachPair = seconds / (copies * open.size());
        // After Ctrl-C, another thread reads the rounds that have ended.
        synchronized (rounds) {
            IntStream.range(0, groups.size())
                    .forEach(group -> replies.get(group).forEach(reply -> rounds.add(groups.get(group), reply)));
            open.forEach(row -> row.addRound(copies, seconds));
        }
        return seconds;
    }
}
