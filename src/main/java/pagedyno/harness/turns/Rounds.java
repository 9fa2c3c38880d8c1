package pagedyno.harness.turns;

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
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.RowBuilder;

/** What the rounds so far have measured of each row, and what a reader must know of those figures. */
public final class Rounds {
    /** With a smaller share of a core than this, the rows had to wait for other programs. */
    private static final double BUSY = 0.9;

    private static final double NOTABLE_SHARE = 0.02;
    private static final String NEVER_SETTLED = "the JIT never finished with it or its speed kept changing";

    /** By row, round and copy. */
    private final Map<RowSpec, List<List<Timing>>> timings = new LinkedHashMap<>();

    private final Set<String> notes = new LinkedHashSet<>();

    public void note(String sentence) {
        notes.add(sentence);
    }

    /** Takes what a round measured of these rows, whose first copies come first. */
    public void add(Collection<RowSpec> specs, Map<RowSpec, Timing> round) {
        List<RowSpec> timed = Lists.where(specs, round::containsKey);
        Lists.byKey(timed, spec -> spec.copy(0))
                .forEach((row, copies) -> timings.computeIfAbsent(row, _ -> new ArrayList<>())
                        .add(copies.stream().map(round::get).toList()));
    }

    /** Of all rounds and copies; none where the row had nothing to time. */
    public List<Timing> of(RowSpec row) {
        return rounds(row).flatMap(List::stream).toList();
    }

    private Stream<List<Timing>> rounds(RowSpec row) {
        return timings.getOrDefault(row, List.of()).stream();
    }

    /** A value for each round: the mean of its copies. */
    public List<Double> series(RowSpec row, ToDoubleFunction<Timing> figure) {
        return rounds(row).map(copies -> mean(copies, figure)).toList();
    }

    /** The CPU time of some of its data, which only the first copy has split off. It is NaN where that was not timed. */
    public List<Double> series(RowSpec row, Part part) {
        return rounds(row)
                .map(copies -> mean(copies, Timing::cpuNanos)
                        * copies.getFirst().partShares().getOrDefault(part, Double.NaN))
                .toList();
    }

    private static double mean(List<Timing> some, ToDoubleFunction<Timing> figure) {
        return some.stream().mapToDouble(figure).average().orElse(Double.NaN);
    }

    /** Adds a row's own figures, or nulls where it was not timed. */
    public RowBuilder fill(@Nullable RowSpec spec, RowBuilder row) {
        List<Timing> all = spec == null ? List.of() : of(spec);
        double wall = Double.NaN;
        if (spec != null && !all.isEmpty()) {
            row.times(series(spec, Timing::wallNanos), series(spec, Timing::cpuNanos))
                    .path(all.getFirst().path());
            wall = Intervals.geometricMean(series(spec, Timing::wallNanos)).value();
            if (isUnsettled(spec)) {
                row.metric(CommonMetric.UNSETTLED, 1);
            }
        }
        double bytes = mean(all, Timing::inputBytes);
        double allocated =
                Intervals.median(all.stream().map(Timing::allocatedBytes).toList());
        return row.metric(CommonMetric.MEGABYTES_PER_SECOND, bytes > 0 ? 1e3 * bytes / wall : Double.NaN)
                .metric(CommonMetric.OPERATIONS_PER_SECOND, 1e9 / wall)
                .metric(CommonMetric.CPU_PERCENT, mean(all, Timing::processCpuPercent))
                .metric(CommonMetric.OTHER_THREADS_PERCENT, 100 * mean(all, Timing::otherThreadsShare))
                .metric(CommonMetric.ALLOCATED_BYTES_PER_OP, allocated);
    }

    /** The flags that the first of these rows' forks reported; none where no fork ran. */
    public List<String> jvmArguments(Collection<RowSpec> rows) {
        return rows.stream()
                .flatMap(row -> of(row).stream())
                .findFirst()
                .map(Timing::jvmArguments)
                .orElse(List.of());
    }

    /** Such a row gets no ratio and no verdict. */
    public boolean isUnsettled(RowSpec row) {
        return uncounted(row).isPresent()
                || of(row).stream().anyMatch(Timing::compiling)
                || Drift.persists(series(row, Timing::drift));
    }

    /** Says why a row's CPU time is not that of its own work, and all of it. */
    public Optional<String> uncounted(RowSpec row) {
        return of(row).stream()
                .flatMap(one -> Stream.ofNullable(one.uncounted()))
                .findFirst();
    }

    /** Names the rows that get no ratio. */
    public List<String> warnings() {
        List<String> all = new ArrayList<>();
        String remedy =
                " Try it again on an idle machine; --jvm-arg=-Xlog:jit+compilation=debug:file=jit.log shows what the JIT keeps compiling.";
        Lists.byKey(
                        Lists.where(timings.keySet(), this::isUnsettled),
                        row -> uncounted(row).orElse(NEVER_SETTLED))
                .forEach((cause, rows) -> all.add("Warning: no ratio is given for " + labels(rows) + ", since " + cause
                        + "." + (cause.equals(NEVER_SETTLED) ? remedy : "")));
        return all;
    }

    public List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        List<RowSpec> helped =
                Lists.where(timings.keySet(), row -> mean(of(row), Timing::otherThreadsShare) > NOTABLE_SHARE);
        if (!helped.isEmpty()) {
            all.add("The CPU time of " + labels(helped)
                    + " includes work on other threads: helpers, or the collector.");
        }
        List<RowSpec> sleepers =
                Lists.where(timings.keySet(), row -> mean(of(row), Timing::sleepShare) > NOTABLE_SHARE);
        if (!sleepers.isEmpty()) {
            all.add("The CPU time of " + labels(sleepers) + " includes the time in which it slept or blocked.");
        }
        List<Timing> others = timings.keySet().stream()
                .filter(row -> !helped.contains(row) && !sleepers.contains(row))
                .flatMap(row -> of(row).stream())
                .toList();
        double share = mean(others, one -> one.cpuNanos() / one.wallNanos());
        if (share < BUSY) {
            all.add(
                    "The machine was busy: the benchmarks got only " + NumberText.count(100 * share)
                            + "% of a core. So figures by the wall clock, such as MB/s, are too low. CPU times and ratios suffer less.");
        }
        return all;
    }

    private String labels(List<RowSpec> rows) {
        List<Case> all = timings.keySet().stream().map(RowSpec::key).toList();
        return Lists.joined(
                rows,
                row -> row.key()
                        .label(all, row.side(), row.key().impl(), row.key().op())
                        .strip());
    }
}
