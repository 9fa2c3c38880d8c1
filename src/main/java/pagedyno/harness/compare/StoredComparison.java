package pagedyno.harness.compare;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import pagedyno.harness.Selection;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.report.Rows;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Differences;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Settling;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.result.Verdict;

/** Compares runs that were made apart. Their forks share no noise, so the intervals are unpaired, and wider. */
public final class StoredComparison {
    private StoredComparison() {}

    /** A live side is first run on the rows that the stored side has. */
    public static Run of(
            Side a, Side b, Selection selection, double threshold, Environment environment, Progress progress) {
        Run before = runOf(a, b, selection, progress);
        Run after = runOf(b, a, selection, progress);
        List<Row> rowsOfA = facing(b, timed(before, selection));
        List<Row> rowsOfB = facing(a, timed(after, selection));
        Map<Row, Row> pairs = pairs(settled(rowsOfA), settled(rowsOfB));
        if (pairs.isEmpty()) {
            throw new Failure(a.label() + " and " + b.label() + " have no timed row in common that settled");
        }
        double alpha = Intervals.ALPHA / pairs.size();
        List<Row> rows = pairs.entrySet().stream()
                .map(pair -> row(a.label(), b, pair.getKey(), pair.getValue(), alpha, threshold))
                .toList();
        List<String> notes = new ArrayList<>(
                List.of(
                        "These runs are compared unpaired: whatever changed on the machine between them counts as a difference."));
        notes.addAll(Differences.between(before.environment(), after.environment()));
        List<Unavailable> lacking = new ArrayList<>(lacking(a, rowsOfA, pairs.keySet(), b, selection));
        lacking.addAll(lacking(b, rowsOfB, pairs.values(), a, selection));
        return Run.of("compare", environment, rows, lacking.stream().distinct().toList(), notes);
    }

    /** The rows of one side that found no partner. A live side also has those that it would time by itself. */
    private static List<Unavailable> lacking(
            Side side, List<Row> rows, Collection<Row> paired, Side other, Selection selection) {
        List<Case> cases = new ArrayList<>(
                rows.stream().filter(row -> !paired.contains(row)).map(Row::key).toList());
        if (side instanceof Side.Live live) {
            Pair.cases(live, selection).stream()
                    .filter(key -> paired.stream()
                            .noneMatch(row -> row.op().equals(key.op())
                                    && (selection.workloads().isEmpty()
                                            || row.workload().equals(key.workload()))
                                    && selection.params().keySet().stream()
                                            .allMatch(name -> Objects.equals(
                                                    row.params().get(name),
                                                    key.params().get(name)))))
                    .forEach(cases::add);
        }
        List<Case> all =
                Stream.concat(cases.stream(), paired.stream().map(Row::key)).toList();
        return cases.stream()
                .map(key -> new Unavailable(
                        (key.impl() + " " + key.op() + " " + String.join(" ", key.distinctionsAmong(all))).strip(),
                        rows.stream().anyMatch(row -> row.key().equals(key) && row.neverSettled())
                                ? "its timing in " + side.label() + " never settled"
                                : other.label() + " has no time for it"))
                .toList();
    }

    private static List<Row> settled(List<Row> rows) {
        return Rows.where(rows, row -> !row.neverSettled());
    }

    private static List<Row> timed(Run run, Selection selection) {
        return run.rows().stream()
                .filter(row -> row.forkCpuNanosPerOp().size() > 1
                        && allows(selection.ops(), row.op())
                        && allows(selection.workloads(), row.workload())
                        && selection.params().entrySet().stream()
                                .allMatch(param ->
                                        allows(param.getValue(), row.params().getOrDefault(param.getKey(), ""))))
                .toList();
    }

    /** A live side meets the stored rows of its own name, or those of the only implementation that was stored. */
    private static List<Row> facing(Side other, List<Row> stored) {
        if (!(other instanceof Side.Live live)) {
            return stored;
        }
        List<Row> rows = Rows.where(
                stored, row -> row.suite().equals(live.suite().catalogue().suite()));
        return rows.stream().map(Row::impl).distinct().count() == 1
                ? rows
                : Rows.where(rows, row -> row.impl().equals(live.impl()));
    }

    private static boolean allows(List<String> chosen, String value) {
        return chosen.isEmpty() || chosen.contains("all") || chosen.contains(value);
    }

    /** Two runs of one implementation each are paired whatever its name. */
    private static Map<Row, Row> pairs(List<Row> before, List<Row> after) {
        boolean byName = Stream.of(before, after)
                .anyMatch(rows -> rows.stream().map(Row::impl).distinct().count() > 1);
        Map<Row, Row> pairs = new LinkedHashMap<>();
        for (Row a : before) {
            after.stream()
                    .filter(b -> b.key().equals(byName ? a.key() : a.key().withImpl(b.impl())))
                    .findFirst()
                    .ifPresent(b -> pairs.put(a, b));
        }
        return pairs;
    }

    private static Row row(String labelA, Side sideB, Row a, Row b, double alpha, double threshold) {
        Estimate ratio = Intervals.unpairedRatio(a.forkCpuNanosPerOp(), b.forkCpuNanosPerOp(), alpha);
        Verdict verdict = Verdict.of(ratio, threshold);
        int rounds =
                Math.min(a.forkCpuNanosPerOp().size(), b.forkCpuNanosPerOp().size());
        return new RowBuilder(sideB instanceof Side.Live live ? b.key().withImpl(live.impl()) : b.key())
                .binding(b.binding())
                .speedup(labelA, ratio)
                .verdict(verdict)
                .metric(CompareMetric.CPU_NANOS_PER_OP_A, a.cpuNanos())
                .metric(CompareMetric.CPU_NANOS_PER_OP_B, b.cpuNanos())
                .metric(CompareMetric.OUTPUT_BYTES_A, a.metrics().get(CommonMetric.OUTPUT_BYTES.key()))
                .metric(CompareMetric.OUTPUT_BYTES_B, b.metrics().get(CommonMetric.OUTPUT_BYTES.key()))
                .metric(
                        CompareMetric.SIZE_CHANGE_PERCENT,
                        100 * (b.metric(CommonMetric.OUTPUT_BYTES) / a.metric(CommonMetric.OUTPUT_BYTES) - 1))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_A, a.metric(CommonMetric.ALLOCATED_BYTES_PER_OP))
                .metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B, b.metric(CommonMetric.ALLOCATED_BYTES_PER_OP))
                .metric(CommonMetric.ROUNDS_TO_SETTLE, Settling.repeatsToSettle(ratio, rounds, alpha, threshold))
                .build();
    }

    private static Run runOf(Side side, Side other, Selection selection, Progress progress) {
        return switch (side) {
            case Side.Stored stored -> stored.run();
            case Side.Live live -> measure(live, (Side.Stored) other, selection, progress);
        };
    }

    private static Run measure(Side.Live live, Side.Stored stored, Selection selection, Progress progress) {
        String suite = live.suite().catalogue().suite();
        List<Row> rows = facing(live, timed(stored.run(), selection));
        if (rows.isEmpty()) {
            throw new Failure(stored.label() + " has no timed row of " + live.impl());
        }
        Path out = Jvms.scratch().resolve("side");
        Set<String> flags = new LinkedHashSet<>(List.of("--impl=" + live.argument(), "--out=" + out));
        flags.add("--rounds=" + rows.getFirst().forkCpuNanosPerOp().size());
        live.jvmArguments().forEach(flag -> flags.add("--jvm-arg=" + flag));
        for (Row row : rows) {
            flags.addAll(List.of("--op=" + row.op(), "--workload=" + row.workload()));
            row.params().forEach((name, value) -> flags.add("--param=" + name + "=" + value));
        }
        selection.inputs().forEach(path -> flags.add("--input=" + path));
        Jvms.usersClasspath().stream().forEach(path -> flags.add("--classpath=" + path));
        progress.say("timing " + live.label() + " on the rows of " + stored.label());
        Exec run = Exec.run(new ProcessBuilder(Stream.concat(
                        Stream.of(
                                Jvms.java(),
                                "-jar",
                                requireNonNullElse(live.jar(), Jvms.ownCode()).toString(),
                                suite),
                        flags.stream())
                .toList()));
        if (!run.succeeded()) {
            throw new Failure(live.label() + ": " + run.lastLine().replaceFirst("^pagedyno: ", ""));
        }
        Run fresh = Json.read(out);
        // The user's C brings its peer into the run, last.
        return Run.of(
                suite,
                fresh.environment(),
                Rows.where(
                        fresh.rows(),
                        row -> row.impl().equals(fresh.rows().getFirst().impl())),
                List.of(),
                List.of());
    }
}
