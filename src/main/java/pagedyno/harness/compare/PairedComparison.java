package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.suite.Selection;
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
    private final List<PairedRow> pairedRows = new ArrayList<>();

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
        PairedRow.OneSide a = sideA.enter(key);
        PairedRow.OneSide b = sideB.enter(key);
        VerdictRow.problem(
                        a.label(), a.counted().build(), b.label(), b.counted().build())
                .ifPresentOrElse(
                        cause -> asked.leaveOut(key, cause),
                        () -> pairedRows.add(new PairedRow(key, a, b, rows, question, rounds)));
    }

    /** The time that the counting took is part of the limit. */
    @Override
    public void measure(double maxSeconds, boolean oneLook) {
        new RoundSchedule(pairedRows, rounds, question.gate() != null)
                .run(maxSeconds - countingSeconds, oneLook, progress);
    }

    @Override
    public void profile(Profiles profiles) {
        List<PairedRow> timed =
                pairedRows.stream().filter(pair -> pair.problem().isEmpty()).toList();
        List<Case> cases = timed.stream().map(pair -> pair.key).toList();
        for (PairedRow pair : timed) {
            List<String> name = pair.key.name(cases, "compare", pair.a.label(), pair.b.label(), pair.key.op());
            profiles.write(
                            name,
                            pair.b.usersFile(),
                            rounds.sample(pair.b.spec(), profiles.sampler()),
                            rounds.sample(pair.a.spec(), profiles.sampler()))
                    .accept(pair.row);
        }
    }

    @Override
    public Comparison.Measured result(Environment environment) {
        synchronized (rounds) {
            return resultSoFar(environment);
        }
    }

    private Comparison.Measured resultSoFar(Environment environment) {
        pairedRows.stream().filter(pair -> pair.hadARound).forEach(pair -> asked.close(pair.result()));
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
                asked.asRun(environment.with(libraries, null).forkedWith(flagsOf(pair -> pair.b)), notes),
                true,
                flagsOf(pair -> pair.a));
    }

    private List<String> flagsOf(Function<PairedRow, PairedRow.OneSide> side) {
        return pairedRows.isEmpty()
                ? List.of()
                : rounds.jvmArguments(side.apply(pairedRows.getFirst()).spec());
    }
}
