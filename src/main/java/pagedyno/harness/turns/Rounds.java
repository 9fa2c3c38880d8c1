package pagedyno.harness.turns;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;

/** Times rows in rounds, and keeps their times. A round gives each row a new JVM. */
public final class Rounds {

    /** How the note on a row without a ratio starts. */
    public static final String NO_RATIO = "Warning: no ratio is given for ";

    /** A row has not settled where fork after fork finds it drifting by more than this. */
    private static final double DRIFT = 0.03;

    /** With a smaller share of a core than this, the rows had to wait for other programs. */
    private static final double BUSY = 0.9;

    private static final double HELPED = 0.02;
    private static final String NEVER_SETTLED = "the JIT never finished with it or its speed kept changing";

    private final Map<RowSpec, List<Timing>> timings = new LinkedHashMap<>();
    private final Map<RowSpec, List<String>> jvmArguments = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final RoundRunner runner;

    public Rounds(RoundRunner runner) {
        this.runner = runner;
    }

    public List<List<RowSpec>> groups(Collection<RowSpec> specs) {
        return new ArrayList<>(runner.groups(specs, notes::add));
    }

    public void run(List<RowSpec> group) {
        time(group).forEach(reply -> add(group, reply));
    }

    public List<Reply> time(List<RowSpec> group) {
        return runner.run(group);
    }

    public void add(List<RowSpec> group, Reply reply) {
        for (RowSpec spec : group) {
            Timing timing = reply.timings().get(spec);
            if (timing != null) {
                timings.computeIfAbsent(spec, _ -> new ArrayList<>()).add(timing);
                jvmArguments.put(spec, reply.jvmArguments());
            }
        }
    }

    public Profile sample(RowSpec spec, Sampler sampler) {
        return runner.sample(spec, sampler);
    }

    /** One for each round; none where the row had nothing to time. */
    public List<Timing> of(RowSpec spec) {
        return timings.getOrDefault(spec, List.of());
    }

    public List<Double> series(RowSpec spec, ToDoubleFunction<Timing> figure) {
        return of(spec).stream().map(figure::applyAsDouble).toList();
    }

    /** The peer's figure over the row's. Is empty unless both were timed, and had settled. */
    public Optional<Estimate> speed(RowSpec row, RowSpec peer, ToDoubleFunction<Timing> nanos, double alpha) {
        return Stream.of(row, peer).anyMatch(one -> of(one).isEmpty() || isUnsettled(one))
                ? Optional.empty()
                : Optional.of(Intervals.pairedRatio(series(peer, nanos), series(row, nanos), alpha));
    }

    /** The flags that a row's forks reported. */
    public List<String> jvmArguments(RowSpec spec) {
        return jvmArguments.getOrDefault(spec, List.of());
    }

    /** Those of the first fork; none where no fork ran. */
    public List<String> jvmArguments() {
        return jvmArguments.values().stream().findFirst().orElse(List.of());
    }

    /** Such a row gets no ratio and no verdict. */
    public boolean isUnsettled(RowSpec spec) {
        return doubt(spec).isPresent();
    }

    private Optional<String> doubt(RowSpec spec) {
        return uncounted(spec).or(() -> keptChanging(spec) ? Optional.of(NEVER_SETTLED) : Optional.empty());
    }

    /** Says why a row's CPU time is not that of its own work, and all of it. */
    public Optional<String> uncounted(RowSpec spec) {
        return of(spec).stream()
                .flatMap(fork -> Stream.ofNullable(fork.uncounted()))
                .findFirst();
    }

    private boolean keptChanging(RowSpec spec) {
        List<Timing> forks = of(spec);
        if (forks.stream().anyMatch(Timing::compiling)) {
            return true;
        }
        if (forks.size() < 2) {
            return false;
        }
        Estimate drift = Intervals.trimmedRatio(series(spec, fork -> Math.exp(fork.drift())), Intervals.ALPHA / 10);
        return drift.low() > 1 + DRIFT || drift.high() < 1 - DRIFT;
    }

    private double otherThreadsShare(RowSpec spec) {
        return of(spec).stream()
                .mapToDouble(Timing::otherThreadsShare)
                .average()
                .orElse(Double.NaN);
    }

    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        List<RowSpec> unsettled =
                timings.keySet().stream().filter(this::isUnsettled).toList();
        Lists.byKey(unsettled, one -> doubt(one).orElseThrow())
                .forEach((cause, rows) -> all.add(NO_RATIO + labels(rows.stream()) + ", since "
                        + cause + "."
                        + (cause.equals(NEVER_SETTLED)
                                ? " Try it again on an idle machine; --jvm-arg=-Xlog:jit+compilation=debug:file=jit.log"
                                        + " shows what the JIT keeps compiling."
                                : "")));
        String helped = labels(timings.keySet().stream().filter(this::isHelped));
        if (!helped.isEmpty()) {
            all.add("The CPU time of " + helped + " includes work on other threads: helpers, or the collector.");
        }
        String sleepers = labels(timings.keySet().stream().filter(this::sleeps));
        if (!sleepers.isEmpty()) {
            all.add("The CPU time of " + sleepers + " includes the time in which it slept or blocked.");
        }
        double share = timings.keySet().stream()
                .filter(one -> !isHelped(one) && !sleeps(one))
                .flatMap(one -> of(one).stream())
                .mapToDouble(fork -> fork.cpuNanos() / fork.wallNanos())
                .average()
                .orElse(1);
        if (share < BUSY) {
            all.add(
                    "The machine was busy: the benchmarks got only " + NumberText.count(100 * share)
                            + "% of a core. So figures by the wall clock, such as MB/s, are too low. CPU times and ratios suffer less.");
        }
        return all;
    }

    private boolean sleeps(RowSpec spec) {
        return of(spec).stream().mapToDouble(Timing::sleepShare).average().orElse(0) > HELPED;
    }

    private boolean isHelped(RowSpec spec) {
        return otherThreadsShare(spec) > HELPED;
    }

    private String labels(Stream<RowSpec> rows) {
        List<Case> all = timings.keySet().stream().map(RowSpec::key).toList();
        return rows.map(row -> row.key().label(all, row.label())).distinct().collect(joining(", "));
    }
}
