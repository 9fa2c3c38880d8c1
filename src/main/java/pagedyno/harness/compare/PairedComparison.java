package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.Selection;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.SuiteForks;

/** Compares live sides, which take turns. */
public final class PairedComparison implements LiveComparison {
    /** Rounds differ more than turns do, so they are short. */
    private static final int MILLIS_EACH_ROW = 50;

    private final double countingSeconds;
    private final Question question;
    private final Progress progress;
    private final Rounds rounds;
    private final VerifiedSide sideA;
    private final VerifiedSide sideB;
    private final AskedRows asked = new AskedRows();
    private final List<Contest> contests = new ArrayList<>();

    /** All pairs belong to one suite. The rows that are asked for are those of either side. */
    public PairedComparison(List<Pair> pairs, Selection selection, Question question, Progress progress) {
        long start = System.nanoTime();
        this.question = question;
        this.progress = progress;
        VerifiedSide a = new VerifiedSide("A", pairs, Pair::a, selection, progress);
        VerifiedSide b = new VerifiedSide("B", pairs, Pair::b, selection, progress);
        sideA = a;
        sideB = b;
        rounds = new Rounds(new SuiteForks(pairs.getFirst().b().suite(), MILLIS_EACH_ROW, true));
        List<Case> cases =
                Stream.concat(b.cases().stream(), a.cases().stream()).distinct().toList();
        cases.forEach(asked::ask);
        cases.forEach(key -> a.problem(key)
                .or(() -> b.problem(key))
                .ifPresentOrElse(cause -> asked.leaveOut(key, cause), () -> enter(key, cases.size())));
        countingSeconds = (double) (System.nanoTime() - start) / 1e9;
    }

    private void enter(Case key, int rows) {
        Contest.Competitor a = sideA.enter(key);
        Contest.Competitor b = sideB.enter(key);
        VerdictRow.problem(
                        a.label(), a.counted().build(), b.label(), b.counted().build())
                .ifPresentOrElse(
                        cause -> asked.leaveOut(key, cause),
                        () -> contests.add(new Contest(key, a, b, rows, question, rounds)));
    }

    /** The time that the counting took is part of the limit. */
    @Override
    public void measure(double maxSeconds, boolean oneLook) {
        new ContestSchedule(contests, rounds, question.gate() != null)
                .run(maxSeconds - countingSeconds, oneLook, progress);
    }

    @Override
    public void profile(Profiles profiles) {
        List<Contest> timed =
                contests.stream().filter(contest -> contest.problem().isEmpty()).toList();
        List<Case> cases = timed.stream().map(contest -> contest.key).toList();
        for (Contest contest : timed) {
            List<String> name =
                    contest.key.name(cases, "compare", contest.a.label(), contest.b.label(), contest.key.op());
            profiles.write(
                            name,
                            contest.b.usersFile(),
                            rounds.sample(contest.b.entrant(), profiles.sampler()),
                            rounds.sample(contest.a.entrant(), profiles.sampler()))
                    .accept(contest.row);
        }
    }

    @Override
    public Comparison.Measured result(Environment environment) {
        synchronized (rounds) {
            return resultSoFar(environment);
        }
    }

    private Comparison.Measured resultSoFar(Environment environment) {
        contests.stream().filter(contest -> contest.hadARound).forEach(contest -> asked.close(contest.result()));
        Map<String, String> libraries = new TreeMap<>(sideB.libraries());
        sideA.libraries()
                .forEach((name, version) -> libraries.merge(
                        name, version, (ofB, ofA) -> ofA.equals(ofB) ? ofA : "in A " + ofA + "; in B " + ofB));
        List<String> notes = Stream.of(sideA.notes(), sideB.notes(), rounds.notes().stream())
                .flatMap(some -> some)
                .filter(note -> !note.startsWith(Rounds.NO_RATIO))
                .distinct()
                .toList();
        return new Comparison.Measured(
                asked.asRun(environment.with(libraries, null).forkedWith(flagsOf(contest -> contest.b)), notes),
                true,
                flagsOf(contest -> contest.a));
    }

    private List<String> flagsOf(Function<Contest, Contest.Competitor> side) {
        return contests.isEmpty()
                ? List.of()
                : rounds.jvmArguments(side.apply(contests.getFirst()).entrant());
    }
}
