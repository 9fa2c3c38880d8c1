package pagedyno.harness.run;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.RowSpec;
import pagedyno.harness.turns.SuiteForks;
import pagedyno.harness.turns.Timing;

/** The timing of some rows of one suite, from the rounds to the figures. */
public final class SuiteTimes {
    private final Suite suite;
    private final Effort effort;
    private final SuiteForks forks;
    private final Rounds rounds;
    private final Map<Case, RowSpec> specs = new LinkedHashMap<>();
    private final Map<RowSpec, List<String>> peers = new LinkedHashMap<>();
    private boolean stoppedEarly;

    public SuiteTimes(Suite suite, Effort effort, boolean byPart) {
        this.suite = suite;
        this.effort = effort;
        this.forks = new SuiteForks(suite, effort.millisEachRow(), byPart);
        this.rounds = new Rounds(forks);
    }

    public void add(RowSpec spec, List<String> itsPeers) {
        peers.put(spec, itsPeers);
        specs.put(spec.key(), spec);
    }

    public boolean isEmpty() {
        return specs.isEmpty();
    }

    /** With {@code fixedRounds} at 0, the effort decides how many there are. */
    public void measure(int fixedRounds, IntConsumer afterRound, Progress progress) {
        measure(fixedRounds, rounds::run, afterRound, progress);
    }

    /** For rows of native code, without the cost of forks. */
    public void measureHere(int fixedRounds, Progress progress) {
        measure(fixedRounds, group -> rounds.add(group, forks.runHere(group)), _ -> {}, progress);
    }

    private void measure(int fixedRounds, Consumer<List<RowSpec>> round, IntConsumer afterRound, Progress progress) {
        Schedule schedule = effort.schedule(fixedRounds);
        schedule.run(
                rounds.groups(specs.values()),
                round,
                done -> {
                    stoppedEarly = schedule.isPrecise(
                            done,
                            specs.values().stream()
                                    .flatMap(row -> speeds(row, Timing::cpuNanos, Intervals.ALPHA_AFTER_STOP).stream()
                                            .limit(1))
                                    .map(Speedup::ratio)
                                    .toList());
                    afterRound.accept(done);
                    return stoppedEarly;
                },
                "timing " + suite.catalogue().suite(),
                progress);
    }

    List<RowSpec> all() {
        return List.copyOf(specs.values());
    }

    /** The rows that had something to time. */
    private List<RowSpec> timed() {
        return specs.values().stream()
                .filter(spec -> !rounds.of(spec).isEmpty())
                .toList();
    }

    Profile sample(RowSpec spec, Sampler sampler) {
        return rounds.sample(spec, sampler);
    }

    /** Puts a case's times into its row, or nulls where it was not timed. */
    public void fill(Case key, RowBuilder row) {
        double alpha = stoppedEarly ? Intervals.ALPHA_AFTER_STOP : Intervals.ALPHA;
        List<Double> cpu = series(key, Timing::cpuNanos);
        double wall = Double.NaN;
        if (!cpu.isEmpty()) {
            row.times(series(key, Timing::wallNanos), cpu);
            wall = Intervals.geometricMean(series(key, Timing::wallNanos)).value();
            RowSpec spec = requireNonNull(specs.get(key));
            row.path(rounds.of(spec).getFirst().path());
            speeds(spec, Timing::cpuNanos, alpha).forEach(speed -> row.speedup(speed.over(), speed.ratio()));
            for (Part part : row.parts().keySet().stream()
                    .filter(rounds.of(spec).getFirst().partCpuNanos()::containsKey)
                    .toList()) {
                ToDoubleFunction<Timing> nanos = fork -> fork.partCpuNanos().getOrDefault(part, Double.NaN);
                row.timePart(
                        part,
                        Intervals.geometricMean(series(key, nanos)),
                        speeds(spec, nanos, alpha).stream()
                                .findFirst()
                                .filter(speed -> speed.value() > 0)
                                .orElse(null));
            }
            if (stoppedEarly) {
                row.metric(CommonMetric.STOPPED_EARLY, 1);
            }
            if (rounds.isUnsettled(spec)) {
                row.metric(CommonMetric.UNSETTLED, 1);
            }
        }
        double bytes = mean(key, Timing::inputBytes);
        row.metric(CommonMetric.MEGABYTES_PER_SECOND, bytes > 0 ? 1e3 * bytes / wall : Double.NaN)
                .metric(CommonMetric.OPERATIONS_PER_SECOND, 1e9 / wall)
                .metric(CommonMetric.CPU_PERCENT, mean(key, Timing::processCpuPercent))
                .metric(CommonMetric.OTHER_THREADS_PERCENT, 100 * mean(key, Timing::otherThreadsShare))
                .metric(CommonMetric.ALLOCATED_BYTES_PER_OP, mean(key, Timing::allocatedBytes));
    }

    private List<Speedup> speeds(RowSpec row, ToDoubleFunction<Timing> nanos, double alpha) {
        return requireNonNull(peers.get(row)).stream()
                .flatMap(peer -> Stream.ofNullable(specs.get(row.key().withImpl(peer))))
                .flatMap(peer ->
                        rounds
                                .speed(row, peer, nanos, alpha)
                                .map(ratio -> Speedup.of(peer.key().impl(), ratio))
                                .stream())
                .toList();
    }

    private double mean(Case key, ToDoubleFunction<Timing> figure) {
        return series(key, figure).stream()
                .mapToDouble(value -> value)
                .average()
                .orElse(Double.NaN);
    }

    private List<Double> series(Case key, ToDoubleFunction<Timing> figure) {
        RowSpec spec = specs.get(key);
        return spec == null ? List.of() : rounds.series(spec, figure);
    }

    public List<String> notes() {
        return rounds.notes();
    }

    public List<String> jvmArguments() {
        return rounds.jvmArguments();
    }

    public String jmhJson() {
        return JmhJson.of(timed().stream().map(this::asJmh).toList());
    }

    /** A row has an iteration a fork. Scores are for one call of the method, as JMH's own are. */
    private JmhJson.Entry asJmh(RowSpec row) {
        String method = suite.benchmark().getClass().getName() + "." + row.key().op();
        List<Timing> timings = rounds.of(row);
        return new JmhJson.Entry(
                JmhJson.parameters(
                        method,
                        JmhJson.values(row.key()),
                        timings.size(),
                        effort.millisEachRow(),
                        rounds.jvmArguments(row)),
                timings.stream().map(fork -> List.of(scores(fork))).toList());
    }

    private static Map<String, JmhJson.Score> scores(Timing fork) {
        double each = fork.operationsPerStep();
        return Map.of(
                TurnProfiler.PRIMARY,
                new JmhJson.Score(fork.wallNanos() * each, "ns/op"),
                JmhJson.CPU_TIME,
                new JmhJson.Score(fork.cpuNanos() * each, "ns/op"),
                "cpu.process",
                new JmhJson.Score(fork.processCpuPercent(), "%"),
                JmhJson.ALLOCATION,
                new JmhJson.Score(fork.allocatedBytes() * each, "B/op"));
    }
}
