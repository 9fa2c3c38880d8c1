package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.Selection;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.turns.Rounds;

/** Compares live sides, which take turns. */
public final class PairedComparison {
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
        rounds = new Rounds(pairs.getFirst().b().suite(), MILLIS_EACH_ROW, false);
        Map<Case, Pair> cases = new LinkedHashMap<>();
        for (Pair pair : pairs) {
            Stream.concat(pair.b().cases(selection).stream(), pair.a().cases(selection).stream())
                    .forEach(key -> cases.put(key.withImpl(pair.b().impl()), pair));
        }
        cases.keySet().forEach(asked::ask);
        sideA = new VerifiedSide("A", pairs.stream().map(Pair::a).toList(), selection, progress);
        sideB = new VerifiedSide("B", pairs.stream().map(Pair::b).toList(), selection, progress);
        cases.forEach((key, pair) -> sideA.problem(pair.a(), key)
                .or(() -> sideB.problem(pair.b(), key))
                .ifPresentOrElse(cause -> asked.leaveOut(key, cause), () -> enter(key, pair, cases.size())));
        countingSeconds = (double) (System.nanoTime() - start) / 1e9;
    }

    private void enter(Case key, Pair pair, int rows) {
        Contest.Competitor a = sideA.enter(pair.a(), key, key.impl());
        Contest.Competitor b = sideB.enter(pair.b(), key, key.impl());
        VerdictRow.problem(
                        a.label(), a.counted().build(), b.label(), b.counted().build())
                .ifPresentOrElse(
                        cause -> asked.leaveOut(key, cause),
                        () -> contests.add(new Contest(key, a, b, rows, question, rounds)));
    }

    /** The time that the counting took is part of the limit. */
    public void measure(int maxSeconds, boolean oneLook) {
        new ContestSchedule(contests, rounds, question.gate() != null)
                .run(maxSeconds - countingSeconds, oneLook, progress);
    }

    /** Writes B's flame graph for each row, coloured by how it differs from A's. */
    public void profile(Profiles profiles) {
        List<Contest> timed =
                contests.stream().filter(contest -> contest.problem().isEmpty()).toList();
        List<Case> cases = timed.stream().map(contest -> contest.key).toList();
        for (Contest contest : timed) {
            List<String> name =
                    new ArrayList<>(List.of("compare", contest.a.label(), contest.b.label(), contest.key.op()));
            name.addAll(contest.key.distinctionsAmong(cases));
            profiles.write(
                            name,
                            rounds.sample(contest.b.entrant(), profiles.sampler()),
                            rounds.sample(contest.a.entrant(), profiles.sampler()))
                    .accept(contest.row);
        }
    }

    public Comparison.Measured result(Environment environment) {
        contests.forEach(contest -> asked.close(contest.result()));
        Map<String, String> libraries = sideA.libraries();
        libraries.putAll(sideB.libraries());
        List<String> notes = Stream.of(sideA.notes(), sideB.notes(), rounds.notes().stream())
                .flatMap(some -> some)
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
