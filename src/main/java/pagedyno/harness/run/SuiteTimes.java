package pagedyno.harness.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.guest.TurnProfiler.Score;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.JmhStub;
import pagedyno.harness.turns.Rounds;
import pagedyno.harness.turns.RowSpec;
import pagedyno.harness.turns.SuiteForks;
import pagedyno.harness.turns.Timing;

/** Gives some rows of one suite their rounds, and sets each against its peers. */
public final class SuiteTimes {
    public final SuiteForks forks;
    private final Effort effort;
    private final Rounds rounds = new Rounds();
    private final Map<Case, RowSpec> specs = new LinkedHashMap<>();
    private final Map<RowSpec, List<String>> peers = new HashMap<>();
    private boolean stoppedEarly;

    public SuiteTimes(Suite suite, Effort effort, boolean byPart) {
        this.effort = effort;
        forks = new SuiteForks(suite, effort.millisEachRow(), byPart);
    }

    public void add(RowSpec spec, List<String> itsPeers) {
        peers.put(spec, itsPeers);
        specs.put(spec.key(), spec);
    }

    /** With {@code fixedRounds} at 0, the effort decides how many there are. The runner times one group of rows. */
    public void measure(
            int fixedRounds,
            Progress progress,
            Runnable afterRound,
            Function<List<RowSpec>, Map<RowSpec, Timing>> runner) {
        Schedule schedule = effort.schedule(fixedRounds);
        IntPredicate isDone = round -> {
            List<Estimate> ratios = specs.values().stream()
                    .flatMap(row -> speeds(row, this::cpuNanos, Intervals.ALPHA_AFTER_STOP).stream()
                            .limit(1))
                    .map(Speedup::ratio)
                    .toList();
            stoppedEarly = schedule.isPrecise(round, ratios);
            afterRound.run();
            return stoppedEarly;
        };
        List<List<RowSpec>> groups = SuiteForks.groups(specs.values(), rounds::note);
        String task = "timing " + forks.suite().catalogue().suite();
        schedule.run(groups, group -> rounds.add(group, runner.apply(group)), isDone, task, progress);
    }

    /** Puts a case's times into its row, or nulls where it was not timed. */
    public RowBuilder fill(Case key, RowBuilder row) {
        RowSpec spec = specs.get(key);
        if (spec != null && !rounds.of(spec).isEmpty()) {
            double alpha = stoppedEarly ? Intervals.ALPHA_AFTER_STOP : Intervals.ALPHA;
            speeds(spec, this::cpuNanos, alpha).forEach(row::speedup);
            for (Part part :
                    Lists.where(row.parts().keySet(), rounds.of(spec).getFirst().partShares()::containsKey)) {
                List<Speedup> speeds = speeds(spec, one -> rounds.series(one, part), alpha);
                Speedup overPeer = !speeds.isEmpty() && speeds.getFirst().value() > 0 ? speeds.getFirst() : null;
                row.timePart(part, Intervals.geometricMean(rounds.series(spec, part)), overPeer);
            }
            if (stoppedEarly) {
                row.metric(CommonMetric.STOPPED_EARLY, 1);
            }
        }
        return rounds.fill(spec, row);
    }

    private List<Double> cpuNanos(RowSpec row) {
        return rounds.series(row, Timing::cpuNanos);
    }

    /** Over each peer, where both were timed and had settled. */
    private List<Speedup> speeds(RowSpec row, Function<RowSpec, List<Double>> nanos, double alpha) {
        List<Speedup> speeds = new ArrayList<>();
        for (String name : requireNonNull(peers.get(row))) {
            RowSpec peer = specs.get(row.key().withImpl(name));
            if (peer != null
                    && Stream.of(row, peer).noneMatch(one -> rounds.of(one).isEmpty() || rounds.isUnsettled(one))) {
                speeds.add(Speedup.of(name, Intervals.pairedRatio(nanos.apply(peer), nanos.apply(row), alpha)));
            }
        }
        return speeds;
    }

    public List<String> notes() {
        return Lists.concat(rounds.warnings(), rounds.notes());
    }

    List<String> jvmArguments() {
        return rounds.jvmArguments(specs.values());
    }

    /** A row has an iteration a fork. Scores are for one call of the method, as JMH's own are. */
    public List<JmhJson.Entry> asJmh() {
        List<JmhJson.Entry> entries = new ArrayList<>();
        for (RowSpec row : Lists.where(specs.values(), one -> !rounds.of(one).isEmpty())) {
            Declared declared = JmhStub.declared(forks.suite(), row.key(), effort.millisEachRow());
            List<List<Map<String, Score>>> scores =
                    rounds.of(row).stream().map(fork -> List.of(scores(fork))).toList();
            entries.add(
                    new JmhJson.Entry(declared, JmhStub.values(row.key()), rounds.jvmArguments(List.of(row)), scores));
        }
        return entries;
    }

    private static Map<String, Score> scores(Timing fork) {
        double each = fork.operationsPerStep();
        return Map.of(
                TurnProfiler.PRIMARY, new Score(fork.wallNanos() * each, "ns/op"),
                JmhJson.CPU_TIME, new Score(fork.cpuNanos() * each, "ns/op"),
                JmhJson.PROCESS_CPU, new Score(fork.processCpuPercent(), "%"),
                JmhJson.ALLOCATION, new Score(fork.allocatedBytes() * each, "B/op"));
    }
}
