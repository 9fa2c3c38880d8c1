package pagedyno.harness.compare;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.harness.host.Progress;
import pagedyno.harness.turns.Entrant;
import pagedyno.harness.turns.Rounds;

/** Gives the rows of a comparison round after round, until each has its verdict or the time is up. */
record ContestSchedule(List<Contest> contests, Rounds rounds) {
    /**
     * Two copies of the same Java differ by some 3% within one JVM, by how each was compiled and where its data lies. So
     * a round with few rows holds several copies of each, which costs less than more rounds would.
     */
    private static final int MOST_COPIES = 4;

    private static final int PAIRS_IN_A_ROUND = 8;
    private static final int SCREENING_ROUNDS = 3;

    /** Every row gets its first rounds, however long they take. */
    void run(int maxSeconds, Progress progress) {
        long start = System.nanoTime();
        try (ProgressBar bar = progress.steps("comparing", maxSeconds)) {
            for (List<Contest> open = contests; !open.isEmpty(); ) {
                runRound(open);
                double elapsed = (double) (System.nanoTime() - start) / 1e9;
                bar.stepTo((long) elapsed);
                open = next(maxSeconds - elapsed);
            }
        }
    }

    /** The time is too short for many rows, so after a screening it goes to those most likely to have changed. */
    private List<Contest> next(double secondsLeft) {
        List<Contest> timed =
                contests.stream().filter(contest -> !contest.hasNothingToTime()).toList();
        boolean screens = timed.size() > PAIRS_IN_A_ROUND;
        if (timed.stream()
                .anyMatch(contest ->
                        contest.test.launches() < (screens ? SCREENING_ROUNDS : SequentialTest.FIRST_LOOK))) {
            return timed;
        }
        return timed.stream()
                .filter(contest -> !contest.test.settled() && contest.secondsPerRound() < secondsLeft)
                .sorted(Comparator.comparingDouble(contest -> -contest.test.suspicion()))
                .limit(screens ? PAIRS_IN_A_ROUND / MOST_COPIES : timed.size())
                .toList();
    }

    private void runRound(List<Contest> open) {
        long start = System.nanoTime();
        int copies = open.stream().anyMatch(contest -> contest.b.memoryBytes() > 0)
                ? 1
                : Math.clamp(PAIRS_IN_A_ROUND / open.size(), 1, MOST_COPIES);
        List<List<Entrant>> forks = rounds.forks(
                open.stream().flatMap(contest -> contest.entrants(copies)).toList());
        Collections.shuffle(forks);
        forks.forEach(rounds::runFork);
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        open.stream()
                .filter(contest -> !contest.hasNothingToTime())
                .forEach(contest -> contest.addRound(copies, seconds));
    }
}
