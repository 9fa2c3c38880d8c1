package pagedyno.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.bench.Suites;
import pagedyno.corpus.SampleFile;
import pagedyno.harness.Counts;
import pagedyno.harness.Effort;
import pagedyno.harness.Implementation;
import pagedyno.harness.Selection;
import pagedyno.harness.Suite;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.turns.Entrant;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.Timing;
import pagedyno.host.Progress;
import pagedyno.host.Watchdog;
import pagedyno.result.Case;
import pagedyno.result.CommonMetric;
import pagedyno.result.Environment;
import pagedyno.result.Failure;
import pagedyno.result.Intervals;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Run;
import pagedyno.result.Verdict;

/** Compares live sides in paired turns, launch after launch, until every row is settled or the time is up. */
public final class PairedComparison {
    /** Launches differ more than turns do, so they are short. */
    private static final int MILLIS_EACH_ROW = 50;

    /**
     * Two copies of the same Java differ by some 3% within one JVM, by how each was compiled and where its data lies. So
     * a launch with few rows holds several copies of each, which costs less than more launches would.
     */
    private static final int MOST_COPIES = 4;

    private static final int PAIRS_IN_A_LAUNCH = 8;

    private static final int SCREENING_LAUNCHES = 3;

    private final Progress progress;
    private final Suite suite;
    private final Rounds rounds;
    private final List<Trial> trials = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Map<String, String> libraries = new TreeMap<>();

    /** A baseline, and what is set against it. */
    public record Pair(Side.Live a, Side.Live b) {}

    private static final class Trial {
        final Pair sides;
        final Entrant a;
        final Entrant b;
        final RowBuilder row;
        final SequentialTest test;
        final List<Double> nanosA = new ArrayList<>();
        final List<Double> nanosB = new ArrayList<>();
        double secondsPerLaunch;

        Trial(Pair sides, Entrant a, Entrant b, SequentialTest test) {
            this.sides = sides;
            this.a = a;
            this.b = b;
            this.test = test;
            row = new RowBuilder(b.key());
        }
    }

    /** All pairs belong to one suite. */
    public PairedComparison(List<Pair> pairs, Selection selection, double threshold, Progress progress) {
        this.progress = progress;
        suite = suiteOf(pairs.getFirst());
        rounds = new Rounds(suite, MILLIS_EACH_ROW, false);
        Map<Case, Pair> cases = new LinkedHashMap<>();
        for (Pair pair : pairs) {
            List<Case> ofA = cases(pair.a, selection);
            cases(pair.b, selection).stream()
                    .filter(key -> ofA.contains(key.withImpl(pair.a.impl())))
                    .forEach(key -> cases.put(key, pair));
        }
        Map<List<Object>, Path> samples = new HashMap<>();
        cases.forEach((key, pair) -> {
            Path sample = samples.computeIfAbsent(key.data(), _ -> {
                // The user's code is verified against its format's peer, as in a suite's run.
                List<String> users = Stream.of(pair.a, pair.b)
                        .filter(side -> suite.implementation(side.impl()).has(Implementation.Origin.USERS))
                        .map(Side.Live::impl)
                        .distinct()
                        .toList();
                Counts counts = Watchdog.watch(() -> suite.count(key, users, selection.inputs(), progress));
                notes.addAll(counts.notes());
                return SampleFile.write(counts.sample());
            });
            trials.add(new Trial(
                    pair,
                    entrant("A", pair.a, key, sample),
                    entrant("B", pair.b, key, sample),
                    new SequentialTest(cases.size(), threshold)));
        });
    }

    private static Suite suiteOf(Pair pair) {
        List<Suite> owners = Stream.of(pair.a, pair.b)
                .flatMap(side -> Suites.owning(side.impl()).stream())
                .toList();
        if (owners.stream().map(Suite::getClass).distinct().count() > 1) {
            throw Failure.usage(pair.a.impl() + " and " + pair.b.impl() + " belong to different suites");
        }
        return owners.getFirst();
    }

    private List<Case> cases(Side.Live side, Selection selection) {
        return selection.withImpls(List.of(side.impl())).cases(suite).entrySet().stream()
                .filter(entry -> entry.getKey().impl().equals(side.impl()) && Effort.DEFAULT.times(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private Entrant entrant(String letter, Side.Live side, Case key, Path sample) {
        Implementation.Status status = suite.implementation(side.impl()).probe();
        if (status.problem() != null) {
            throw new Failure(side.impl() + " is unavailable: " + status.problem());
        }
        libraries.putAll(status.libraries());
        return Entrant.of(suite, key.withImpl(side.impl()), sample, key.impl(), side.jvmArguments())
                .onSide(letter + " (" + side.label() + ")", side.jar());
    }

    /** Every row gets its first launches, however long they take. A row that is settled takes no further turns. */
    public void measure(int maxSeconds) {
        long start = System.nanoTime();
        try (ProgressBar bar = progress.steps("comparing", maxSeconds)) {
            for (List<Trial> open = List.copyOf(trials); !open.isEmpty(); ) {
                launch(open);
                double elapsed = (double) (System.nanoTime() - start) / 1e9;
                bar.stepTo((long) elapsed);
                open = next(maxSeconds - elapsed);
            }
        }
        if (trials.isEmpty()) {
            throw new Failure("there is nothing to time: a side refused every page");
        }
    }

    /** The time does not settle many rows, so after a screening it goes to those most likely to have changed. */
    private List<Trial> next(double secondsLeft) {
        boolean screens = trials.size() > PAIRS_IN_A_LAUNCH;
        if (trials.stream()
                .anyMatch(
                        trial -> trial.test.launches() < (screens ? SCREENING_LAUNCHES : SequentialTest.FIRST_LOOK))) {
            return List.copyOf(trials);
        }
        return trials.stream()
                .filter(trial -> !trial.test.settled() && trial.secondsPerLaunch < secondsLeft)
                .sorted(Comparator.comparingDouble(trial -> -trial.test.suspicion()))
                .limit(screens ? PAIRS_IN_A_LAUNCH / MOST_COPIES : trials.size())
                .toList();
    }

    private void launch(List<Trial> open) {
        long start = System.nanoTime();
        int copies = open.stream().anyMatch(trial -> trial.b.memoryBytes() > 0)
                ? 1
                : Math.clamp(PAIRS_IN_A_LAUNCH / open.size(), 1, MOST_COPIES);
        List<List<Entrant>> forks = rounds.forks(open.stream()
                .flatMap(trial -> Stream.of(trial.a, trial.b))
                .flatMap(entrant -> IntStream.range(0, copies).mapToObj(entrant::copy))
                .toList());
        Collections.shuffle(forks);
        forks.forEach(rounds::runFork);
        for (Trial trial : open) {
            if (rounds.of(trial.a).isEmpty() || rounds.of(trial.b).isEmpty()) {
                trials.remove(trial);
                notes.add(
                        trial.b.key().impl() + " " + trial.b.key().op() + " was left out: a side refused every page.");
            } else {
                trial.secondsPerLaunch = (double) (System.nanoTime() - start) / 1e9;
                trial.nanosA.add(lastNanos(trial.a, copies));
                trial.nanosB.add(lastNanos(trial.b, copies));
                trial.test.add(trial.nanosA.getLast() / trial.nanosB.getLast());
            }
        }
    }

    private double lastNanos(Entrant entrant, int copies) {
        return IntStream.range(0, copies)
                .mapToDouble(copy -> rounds.of(entrant.copy(copy)).getLast().cpuNanos())
                .average()
                .orElseThrow();
    }

    /** Writes B's flame graph for each row, coloured by how it differs from A's. */
    public void profile(Profiles profiles) {
        for (Trial trial : trials) {
            List<String> name = new ArrayList<>(List.of(
                    "compare",
                    trial.sides.a.label(),
                    trial.sides.b.label(),
                    trial.b.key().op()));
            name.addAll(trial.b
                    .key()
                    .distinctionsAmong(
                            trials.stream().map(other -> other.b.key()).toList()));
            profiles.write(name, rounds.sample(trial.b, profiles.sampler()), rounds.sample(trial.a, profiles.sampler()))
                    .accept(trial.row);
        }
    }

    public Run result(Environment environment) {
        List<Row> rows = trials.stream().map(this::row).toList();
        notes.addAll(rounds.notes());
        Trial first = trials.getFirst();
        return Run.of(
                        "compare",
                        environment.with(libraries, null).forkedWith(rounds.jvmArguments(first.b)),
                        rows,
                        List.of(),
                        List.copyOf(notes))
                .withDetails(Map.of("forkArgumentsA", rounds.jvmArguments(first.a)));
    }

    private Row row(Trial trial) {
        Timing a = rounds.of(trial.a).getFirst();
        Timing b = rounds.of(trial.b).getFirst();

        boolean digested = a.outputDigest() != 0 && b.outputDigest() != 0;
        boolean settled = isSettled(trial);
        if (settled) {
            trial.row.speedup(trial.sides.a.label(), trial.test.estimate()).verdict(trial.test.verdict());
        } else {
            trial.row.metric(CommonMetric.UNSETTLED, 1);
        }
        return trial.row
                .binding(suite.implementation(trial.b.key().impl()).probe().binding())
                .path(b.path())
                .metric(CompareMetric.LAUNCHES, trial.test.launches())
                .metric(
                        CompareMetric.CPU_NANOS_PER_OP_A,
                        Intervals.geometricMean(trial.nanosA).value())
                .metric(
                        CompareMetric.CPU_NANOS_PER_OP_B,
                        Intervals.geometricMean(trial.nanosB).value())
                .metric(CompareMetric.OUTPUT_BYTES_A, a.outputBytes() == 0 ? null : a.outputBytes())
                .metric(CompareMetric.OUTPUT_BYTES_B, b.outputBytes() == 0 ? null : b.outputBytes())
                .metric(
                        CompareMetric.SIZE_CHANGE_PERCENT,
                        100.0 * ((double) b.outputBytes() / (double) a.outputBytes() - 1))
                .metric(
                        CompareMetric.SAME_BYTES,
                        a.outputBytes() != b.outputBytes() || (digested && a.outputDigest() != b.outputDigest())
                                ? Integer.valueOf(0)
                                : digested ? Integer.valueOf(1) : null)
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A, median(trial.a, Timing::allocatedBytes))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B, median(trial.b, Timing::allocatedBytes))
                .metric(
                        CompareMetric.MORE_SECONDS_TO_SETTLE,
                        settled && trial.test.verdict() == Verdict.UNSURE
                                ? Math.ceil(trial.test.moreLaunchesToSettle() * trial.secondsPerLaunch)
                                : Double.NaN)
                .build();
    }

    private boolean isSettled(Trial trial) {
        return IntStream.range(0, MOST_COPIES)
                .noneMatch(copy -> rounds.isUnsettled(trial.a.copy(copy)) || rounds.isUnsettled(trial.b.copy(copy)));
    }

    private double median(Entrant entrant, ToDoubleFunction<Timing> figure) {
        return Intervals.median(rounds.series(entrant, figure));
    }
}
