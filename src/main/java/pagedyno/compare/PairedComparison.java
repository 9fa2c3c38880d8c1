package pagedyno.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Census;
import pagedyno.bench.Effort;
import pagedyno.bench.Profiles;
import pagedyno.bench.Progress;
import pagedyno.bench.Selection;
import pagedyno.bench.Stacks;
import pagedyno.bench.Suite;
import pagedyno.bench.Suites;
import pagedyno.corpus.SampleFile;
import pagedyno.result.Case;
import pagedyno.result.Environment;
import pagedyno.result.Failure;
import pagedyno.result.Intervals;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Run;
import pagedyno.result.Verdict;

/** Compares two live sides, launch after launch, until every row is settled or the time is up. */
public final class PairedComparison {
    private final Side.Live a;
    private final Side.Live b;
    private final Progress progress;
    private final List<Trial> trials = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    private static final class Trial {
        final Case key;
        final Path sample;
        final SequentialTest test;
        final List<Launch.Outcome> outcomes = new ArrayList<>();
        double seconds;

        @Nullable
        String profile;

        Trial(Case key, Path sample, SequentialTest test) {
            this.key = key;
            this.sample = sample;
            this.test = test;
        }

        double secondsPerLaunch() {
            return seconds / outcomes.size();
        }

        double median(Function<Launch.Outcome, Double> figure) {
            return Intervals.median(outcomes.stream().map(figure).toList());
        }
    }

    public PairedComparison(Side.Live a, Side.Live b, Selection selection, double threshold, Progress progress) {
        this.a = a;
        this.b = b;
        this.progress = progress;
        Suite suite = suiteOf(a.impl(), b.impl());
        // A revision may have an implementation that this build lacks, so any of ours stands in to list the rows.
        String standIn = suite.catalogue().implementations().getFirst().name();
        List<Case> cases = selection.withImpls(List.of(standIn)).cases(suite).entrySet().stream()
                .filter(entry -> Effort.DEFAULT.times(entry.getValue()))
                .map(entry -> entry.getKey().withImpl(b.impl()))
                .toList();
        Map<List<Object>, Path> samples = new HashMap<>();
        for (Case key : cases) {
            Path sample = samples.computeIfAbsent(List.of(key.workload(), key.params()), _ -> {
                Census census = suite.count(key, List.of(), selection.inputs(), progress);
                notes.addAll(census.notes());
                return SampleFile.write(census.sample());
            });
            trials.add(new Trial(key, sample, new SequentialTest(cases.size(), threshold)));
        }
    }

    private static Suite suiteOf(String implA, String implB) {
        List<Suite> owners = Suites.ALL.stream()
                .filter(suite -> suite.catalogue().find(implA).isPresent()
                        || suite.catalogue().find(implB).isPresent())
                .toList();
        if (owners.size() > 1) {
            throw Failure.usage(implA + " and " + implB + " belong to different suites");
        }
        return owners.isEmpty() ? Suites.owning(implB) : owners.getFirst();
    }

    /** Every row gets its first look, however long that takes. */
    public void measure(int maxSeconds) {
        long start = System.nanoTime();
        try (ProgressBar bar = progress.steps("comparing", maxSeconds)) {
            for (boolean launched = true; launched; ) {
                launched = false;
                for (Trial trial : List.copyOf(trials)) {
                    double elapsed = (double) (System.nanoTime() - start) / 1e9;
                    bar.stepTo((long) elapsed);
                    if (trial.test.launches() < SequentialTest.FIRST_LOOK
                            || (!trial.test.settled() && elapsed + trial.secondsPerLaunch() < maxSeconds)) {
                        launch(trial);
                        launched = true;
                    }
                }
            }
        }
        if (trials.isEmpty()) {
            throw new Failure("there is nothing to time: a side refused every page");
        }
    }

    private void launch(Trial trial) {
        long start = System.nanoTime();
        Launch.Outcome outcome = Launch.start(new Launch.Request(a, b, trial.key, trial.sample, null))
                .outcome();
        if (outcome == null) {
            trials.remove(trial);
            notes.add(trial.key.op() + " was left out: a side refused every page.");
            return;
        }
        trial.seconds += (double) (System.nanoTime() - start) / 1e9;
        trial.outcomes.add(outcome);
        trial.test.add(outcome.speedup());
    }

    /** Writes B's flame graph for each row, coloured by how it differs from A's. */
    public void profile(Profiles profiles, Path runFolder) {
        for (Trial trial : trials) {
            List<String> stacks = Launch.start(new Launch.Request(a, b, trial.key, trial.sample, profiles.library()))
                    .stacks();
            List<String> name = new ArrayList<>(List.of("compare", a.label(), b.label(), trial.key.op()));
            name.addAll(trial.key.distinctionsAmong(
                    trials.stream().map(other -> other.key).toList()));
            Stacks after = Stacks.parse(stacks.get(1));
            Path graph = profiles.write(name, after, Stacks.parse(stacks.get(0)));
            trial.profile = Profiles.link(runFolder, graph);
            progress.say(graph + ": " + after.hottest(3));
        }
    }

    public Run result(Environment environment) {
        return Run.of("compare", environment, trials.stream().map(this::row).toList(), List.of(), List.copyOf(notes));
    }

    private Row row(Trial trial) {
        Launch.Outcome first = trial.outcomes.getFirst();
        RowBuilder row = new RowBuilder(trial.key)
                .binding(first.b().binding())
                .speedup(a.label(), trial.test.estimate())
                .verdict(trial.test.verdict())
                .metric("launches", trial.test.launches())
                .metric("cpuNanosPerOpA", trial.median(outcome -> outcome.a().cpuNanosPerOp()))
                .metric("cpuNanosPerOpB", trial.median(outcome -> outcome.b().cpuNanosPerOp()))
                .metric(
                        "outputBytesA",
                        first.a().outputBytes() == 0 ? null : first.a().outputBytes())
                .metric(
                        "outputBytesB",
                        first.b().outputBytes() == 0 ? null : first.b().outputBytes())
                .metric(
                        "sizeChangePercent",
                        100.0
                                * ((double) first.b().outputBytes()
                                                / (double) first.a().outputBytes()
                                        - 1))
                .metric(
                        "allocatedBytesPerOpA",
                        trial.median(outcome -> outcome.a().allocatedBytesPerOp()))
                .metric(
                        "allocatedBytesPerOpB",
                        trial.median(outcome -> outcome.b().allocatedBytesPerOp()))
                .metric(
                        "moreSecondsToSettle",
                        trial.test.verdict() == Verdict.UNSURE
                                ? Math.ceil(trial.test.moreLaunchesToSettle() * trial.secondsPerLaunch())
                                : Double.NaN);
        return (trial.profile == null ? row : row.profile(trial.profile)).build();
    }
}
