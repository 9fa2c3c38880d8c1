package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.Selection;
import pagedyno.harness.host.Progress;
import pagedyno.harness.jars.JarForks;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.Stopwatch;
import pagedyno.harness.turns.SuiteForks;

/** Compares live sides, which take turns. */
public final class PairedComparison {
    /** Rounds differ more than turns do, so they are short. */
    private static final int MILLIS_EACH_ROW = 50;

    private final double countingSeconds;
    private final Question question;
    private final Progress progress;
    private final Rounds rounds;
    private final Team sideA;
    private final Team sideB;
    private final AskedRows asked = new AskedRows();
    private final List<Contest> contests = new ArrayList<>();

    /** All pairs belong to one suite. */
    public PairedComparison(List<Pair> pairs, Selection selection, Question question, Progress progress) {
        this(
                System.nanoTime(),
                new VerifiedSide("A", pairs, Pair::a, selection, progress),
                new VerifiedSide("B", pairs, Pair::b, selection, progress),
                new SuiteForks(pairs.getFirst().b().suite(), MILLIS_EACH_ROW, false),
                question,
                progress);
    }

    public PairedComparison(JarRows a, JarRows b, Question question, Progress progress) {
        this(
                System.nanoTime(),
                new JarSide("A", a),
                new JarSide("B", b),
                new JarForks(Map.of("A", a.jar(), "B", b.jar())),
                question,
                progress);
    }

    /** The rows that are asked for are those of either side. */
    private PairedComparison(long start, Team a, Team b, Stopwatch stopwatch, Question question, Progress progress) {
        this.question = question;
        this.progress = progress;
        sideA = a;
        sideB = b;
        rounds = new Rounds(stopwatch);
        List<Case> cases =
                Stream.concat(b.cases().stream(), a.cases().stream()).distinct().toList();
        cases.forEach(asked::ask);
        cases.forEach(key -> a.problem(key)
                .or(() -> b.problem(key))
                .ifPresentOrElse(cause -> asked.leaveOut(key, cause), () -> enter(key, cases.size())));
        countingSeconds = (double) (System.nanoTime() - start) / 1e9;
    }

    /** Those that both sides can do. */
    public int rows() {
        return contests.size();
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
                    contest.key.name(cases, "compare", contest.a.label(), contest.b.label(), contest.key.op());
            profiles.write(
                            name,
                            contest.b.usersFile(),
                            rounds.sample(contest.b.entrant(), profiles.sampler()),
                            rounds.sample(contest.a.entrant(), profiles.sampler()))
                    .accept(contest.row);
        }
    }

    public Comparison.Measured result(Environment environment) {
        contests.forEach(contest -> asked.close(contest.result()));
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
