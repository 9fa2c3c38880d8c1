package pagedyno.harness.compare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.jars.JarBenchmark;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.run.Side;

/**
 * Sets two sides against each other, row by row. A row starts as not compared, so whatever loses it on the way fails every
 * gate. A subclass knows how sides of its kind get their rounds.
 */
public abstract sealed class Comparison permits SuiteComparison, JarComparison, StoredComparison {
    /** Rows that get their rounds together. */
    interface Batch {
        /** About what its next round would take; NaN where it wants none. With {@code oneLook}, a row stops at its first. */
        double nextSeconds(boolean oneLook);

        /** Runs a round, and returns what takes in its figures. */
        Runnable runRound();
    }

    final Gates gates;
    final List<Batch> batches = new ArrayList<>();

    /** Those of either side, by B's name for them. */
    final List<Case> cases;

    /** Of the rows that are being timed. */
    final Map<Case, SequentialTest> tests = new LinkedHashMap<>();

    private final Side a;
    private final Side b;
    private final Progress progress;

    private final Map<Case, RowBuilder> rows = new HashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> implsOfA;
    private final boolean pairsByName;

    Comparison(Side a, Side b, Gates gates, Progress progress) {
        this.a = a;
        this.b = b;
        this.gates = gates;
        this.progress = progress;
        implsOfA = Lists.distinct(a.cases(), Case::impl);
        List<String> implsOfB = Lists.distinct(b.cases(), Case::impl);
        // Two sides of one implementation each are paired whatever its name.
        pairsByName = implsOfA.size() != 1 || implsOfB.size() != 1;
        cases = Lists.distinct(
                Lists.concat(b.cases(), a.cases()), key -> pairsByName ? key : key.withImpl(implsOfB.getFirst()));
    }

    /** A's name for a row. */
    final Case inA(Case key) {
        return pairsByName ? key : key.withImpl(implsOfA.getFirst());
    }

    /** Of the rows without a result, leaves out those that the sides themselves show to be unfit. Returns the others. */
    final List<Case> comparable() {
        for (Case key : Lists.where(cases, one -> !rows.containsKey(one))) {
            a.problem(inA(key))
                    .or(() -> b.problem(key))
                    .or(() -> mismatch(key))
                    .ifPresent(cause -> leaveOut(key, cause));
        }
        return Lists.where(cases, key -> !rows.containsKey(key));
    }

    private Optional<String> mismatch(Case key) {
        Row ofA = a.row(inA(key));
        Row ofB = b.row(key);
        for (Metric input : List.of(CommonMetric.INPUT_DIGEST, CommonMetric.INPUT_BYTES)) {
            if (Math.abs(ofA.metric(input) - ofB.metric(input)) > 0) {
                return Optional.of("the sides had different input");
            }
        }
        boolean ofAIsUnverified = ofA.metric(CommonMetric.UNVERIFIED) > 0;
        if (ofAIsUnverified || ofB.metric(CommonMetric.UNVERIFIED) > 0) {
            return Optional.of((ofAIsUnverified ? a.label(inA(key)) : b.label(key))
                    + " was not verified, as the native decoder of its format is unavailable");
        }
        return Optional.empty();
    }

    /** Gives a row a new result, to which the caller adds. */
    final RowBuilder restart(Case key) {
        RowBuilder row = new RowBuilder(key);
        rows.put(key, row);
        return row;
    }

    final void leaveOut(Case key, String cause) {
        restart(key).notCompared(cause);
        tests.remove(key);
    }

    /**
     * Gives the batches a round each in turn, until their rows are decided. After the first, no round starts that would
     * end after the deadline, which is by {@link System#nanoTime}.
     */
    public void measure(long deadline, boolean oneLook) {
        for (int begun = 1; begun <= batches.size(); begun++) {
            runRound(batches.get(begun - 1));
            String count = "; " + begun + " of " + batches.size() + " benchmarks have had a round";
            showEstimate(begun < batches.size() ? count : nextCheck(deadline, oneLook));
        }
        while (batches.stream().anyMatch(batch -> batch.nextSeconds(oneLook) <= left(deadline))) {
            for (Batch batch : batches) {
                if (batch.nextSeconds(oneLook) <= left(deadline)) {
                    runRound(batch);
                    showEstimate(nextCheck(deadline, oneLook));
                }
            }
        }
        progress.show("");
    }

    private static double left(long deadline) {
        return (double) (deadline - System.nanoTime()) / 1e9;
    }

    private void runRound(Batch batch) {
        Runnable keep = batch.runRound();
        // After Ctrl-C, another thread reads the rounds that have ended.
        synchronized (this) {
            keep.run();
        }
    }

    private String nextCheck(long deadline, boolean oneLook) {
        double left = left(deadline);
        double seconds = batches.stream()
                .mapToDouble(batch -> batch.nextSeconds(oneLook))
                .filter(each -> each <= left)
                .sum();
        int rounds = tests.values().stream()
                .mapToInt(SequentialTest::roundsToNextLook)
                .max()
                .orElse(0);
        return seconds == 0
                ? ""
                : "; the next check is in about " + NumberText.count(Math.min(left, rounds * seconds)) + " s";
    }

    /** Shows the row that is slowest in B so far. */
    private void showEstimate(String more) {
        Map<Case, Estimate> estimates = new HashMap<>();
        tests.forEach((key, test) -> {
            if (test.rounds() > 0) {
                estimates.put(key, test.estimate());
            }
        });
        estimates.entrySet().stream()
                .min(Comparator.comparingDouble(row -> row.getValue().value()))
                .ifPresent(row -> {
                    Estimate worst = row.getValue();
                    String ratio = Double.isNaN(worst.low())
                            ? NumberText.figure(worst.value()) + "x after one round"
                            : NumberText.ratio(worst);
                    progress.update((tests.size() > 1 ? "the worst so far is " : "") + name(row.getKey()) + ": " + ratio
                            + more);
                });
    }

    private String name(Case key) {
        return JarRows.has(key) ? JarRows.label(key, cases) : key.label(cases, key.impl(), key.op());
    }

    /** Writes B's flame graph for each row that was timed, coloured by how it differs from A's. */
    public void profile(Profiles profiles) {
        for (Case key : Lists.where(tests.keySet(), one -> !one.op().contains(JarBenchmark.OF_GROUP))) {
            List<String> own = JarRows.has(key) ? JarRows.name(key, cases) : key.name(cases, key.op());
            List<String> words = Lists.concat(List.of("compare", a.label(inA(key)), b.label(key)), own);
            Consumer<String> note = cause -> notes.add(name(key) + " was not profiled: " + cause + ".");
            b.profile(key, words, profiles, () -> a.sample(inA(key), profiles.sampler()), note)
                    .accept(requireNonNull(rows.get(key)));
        }
    }

    /** How the sides were run: the flags that their forks really had, what a reader must know, and files for the run's folder. */
    record Method(
            boolean paired,
            @Nullable List<String> flagsOfA,
            List<String> flagsOfB,
            List<String> notes,
            ComparedSides.@Nullable Jars jars,
            Map<String, String> files) {}

    abstract Method method();

    /** A run, and further files for its folder. */
    public record Result(Run run, Map<String, String> files) {}

    /** Of the rounds that have ended. {@code unavailable} repeats the rows that were not compared, for the scripts that read it. */
    public synchronized Result result(String labelA, String labelB, Environment environment) {
        List<Row> all = new ArrayList<>();
        List<Unavailable> missing = new ArrayList<>();
        for (Case key : cases) {
            Row row = rows.getOrDefault(key, new RowBuilder(key).notCompared("it was never measured"))
                    .build();
            all.add(row);
            if (row.notCompared() != null) {
                missing.add(new Unavailable(name(key), row.notCompared()));
            }
        }
        Map<String, String> libraries = new TreeMap<>(b.libraries());
        a.libraries()
                .forEach((name, version) -> libraries.merge(
                        name, version, (ofB, ofA) -> ofA.equals(ofB) ? ofA : "in A " + ofA + "; in B " + ofB));
        Method method = method();
        List<String> remarks = Lists.concat(a.notes(), b.notes(), method.notes, notes).stream()
                .distinct()
                .toList();
        Run run =
                Run.of("compare", environment.with(libraries, null).forkedWith(method.flagsOfB), all, missing, remarks);
        Boolean cleared = gates.demands().isEmpty() ? null : gates.pass(run);
        Map<String, Object> fields =
                Json.fields(new ComparedSides(labelA, labelB, method.paired, cleared, method.flagsOfA, method.jars));
        fields.putAll(Json.fields(gates));
        return new Result(run.withDetails(fields), method.files);
    }
}
