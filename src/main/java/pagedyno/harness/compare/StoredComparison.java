package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import pagedyno.harness.host.Progress;
import pagedyno.harness.report.Rows;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Differences;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.run.Effort;
import pagedyno.harness.run.SuiteRun;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;

/** Compares runs that were made apart. Their forks share no noise, so the intervals are unpaired, and wider. */
public final class StoredComparison {
    private static final String UNPAIRED =
            "These runs are compared unpaired: whatever changed on the machine between them counts as a difference.";

    private final Selection selection;
    private final Environment environment;
    private final Progress progress;
    private final AskedRows asked = new AskedRows();

    /** A side's run, and those of its rows that were asked for. */
    private record Half(Side side, Run run, List<Row> rows) {
        Optional<Row> partnerOf(Case key, boolean byName) {
            return rows.stream()
                    .filter(row -> row.key().equals(byName ? key : key.withImpl(row.impl())))
                    .findFirst();
        }
    }

    public StoredComparison(Selection selection, Environment environment, Progress progress) {
        this.selection = selection;
        this.environment = environment;
        this.progress = progress;
    }

    /** A live side is first run on the rows that the stored side has. */
    public Comparison.Measured of(Side sideA, Side sideB, double threshold) {
        Half a = half(sideA, sideB);
        Half b = half(sideB, sideA);
        if (a.rows.isEmpty() && b.rows.isEmpty()) {
            throw new Failure(sideA.label() + " and " + sideB.label() + " have no timed row of those that were chosen");
        }
        // Two runs of one implementation each are paired whatever its name.
        boolean byName = Stream.of(a, b).anyMatch(half -> impls(half.rows).size() != 1);
        List<Case> cases = Stream.of(b, a)
                .flatMap(this::askedOf)
                .map(key -> byName ? key : key.withImpl(b.rows.getFirst().impl()))
                .distinct()
                .toList();
        cases.forEach(asked::ask);
        for (Case key : cases) {
            Optional<Row> rowA = a.partnerOf(key, byName);
            Optional<Row> rowB = b.partnerOf(key, byName);
            if (rowA.isEmpty() || rowB.isEmpty()) {
                asked.leaveOut(key, (rowA.isEmpty() ? sideA : sideB).label() + " has no time for it");
                continue;
            }
            problem(a, rowA.orElseThrow(), b, rowB.orElseThrow()).ifPresent(cause -> asked.leaveOut(key, cause));
            asked.close(row(key, sideA, rowA.orElseThrow(), rowB.orElseThrow(), cases.size(), threshold));
        }
        return new Comparison.Measured(asked.asRun(environment, List.of(UNPAIRED)), false, null);
    }

    /** A live side is also asked for the rows that it would time by itself, where the user has chosen them. */
    private Stream<Case> askedOf(Half half) {
        Stream<Case> timed = half.rows.stream().map(Row::key);
        if (!(half.side instanceof Side.Live live)) {
            return timed;
        }
        return Stream.concat(
                timed,
                live.cases(selection).stream().filter(key -> half.rows.stream().noneMatch(row -> standsFor(row, key))));
    }

    private boolean standsFor(Row row, Case key) {
        return row.op().equals(key.op())
                && (selection.workloads().isEmpty() || row.workload().equals(key.workload()))
                && selection.params().keySet().stream()
                        .allMatch(name -> Objects.equals(
                                row.params().get(name), key.params().get(name)));
    }

    private static Optional<String> problem(Half a, Row rowA, Half b, Row rowB) {
        if (rowA.neverSettled() || rowB.neverSettled()) {
            return Optional.of("its timing in " + (rowA.neverSettled() ? a : b).side.label() + " never settled");
        }
        // Older runs have one digest for all of their input. The built-in data is known by its name and size.
        boolean inputIsKnown = !rowA.workload().equals(Suite.INPUT)
                || !Double.isNaN(rowA.metric(CommonMetric.INPUT_DIGEST) + rowB.metric(CommonMetric.INPUT_DIGEST))
                || Objects.equals(
                        a.run.environment().inputDigest(), b.run.environment().inputDigest());
        if (!inputIsKnown) {
            return Optional.of("the sides had different input");
        }
        return VerdictRow.problem(a.side.label(), rowA, b.side.label(), rowB)
                .or(() -> Differences.ofTiming(a.run.environment(), b.run.environment()).stream()
                        .findFirst());
    }

    private static Row row(Case key, Side sideA, Row a, Row b, int rows, double threshold) {
        double alpha = Intervals.ALPHA / rows;
        int rounds =
                Math.min(a.forkCpuNanosPerOp().size(), b.forkCpuNanosPerOp().size());
        Estimate ratio = Compilations.allowedFor(
                Intervals.unpairedRatio(a.forkCpuNanosPerOp(), b.forkCpuNanosPerOp(), alpha),
                Compilations.sidesInJava(a.binding(), b.binding()),
                rounds,
                alpha);
        RowBuilder row = VerdictRow.judge(new RowBuilder(key), sideA.label(), ratio, threshold, rounds, alpha);
        return VerdictRow.sides(row, a, b).build();
    }

    private Half half(Side side, Side other) {
        if (side instanceof Side.Live live) {
            Run run = measure(live, half(other, side));
            return new Half(side, run, Rows.where(timed(run), row -> row.impl().equals(live.impl())));
        }
        Run run = ((Side.Stored) side).run();
        return new Half(side, run, other instanceof Side.Live live ? facing(live, timed(run)) : timed(run));
    }

    private List<Row> timed(Run run) {
        return run.rows().stream()
                .filter(row -> row.forkCpuNanosPerOp().size() > 1
                        && allows(selection.ops(), row.op())
                        && allows(selection.workloads(), row.workload())
                        && selection.params().entrySet().stream()
                                .allMatch(param ->
                                        allows(param.getValue(), row.params().getOrDefault(param.getKey(), ""))))
                .toList();
    }

    private static boolean allows(List<String> chosen, String value) {
        return chosen.isEmpty() || chosen.contains("all") || chosen.contains(value);
    }

    /** A live side meets the stored rows of its own name, or those of the only implementation that was stored. */
    private static List<Row> facing(Side.Live live, List<Row> stored) {
        List<Row> rows = Rows.where(
                stored, row -> row.suite().equals(live.suite().catalogue().suite()));
        return impls(rows).size() == 1
                ? rows
                : Rows.where(rows, row -> row.impl().equals(live.impl()));
    }

    private static List<String> impls(List<Row> rows) {
        return Lists.distinct(rows, Row::impl);
    }

    private Run measure(Side.Live live, Half stored) {
        if (stored.rows.isEmpty()) {
            throw new Failure(stored.side.label() + " has no timed row of " + live.impl());
        }
        Map<String, List<String>> params = new TreeMap<>();
        stored.rows.forEach(row -> row.params()
                .forEach((name, value) ->
                        params.computeIfAbsent(name, _ -> new ArrayList<>()).add(value)));
        Selection same = new Selection(
                List.of(live.impl()),
                Lists.distinct(stored.rows, Row::op),
                Lists.distinct(stored.rows, Row::workload),
                params,
                selection.inputs(),
                null);
        progress.say("timing " + live.label() + " on the rows of " + stored.side.label());
        try {
            return new SuiteRun(live.suite(), same, Effort.DEFAULT, live.jar(), live.jvmArguments(), progress)
                    .execute(stored.rows.getFirst().forkCpuNanosPerOp().size(), Optional.empty(), environment, _ -> {});
        } catch (LinkageError e) {
            throw new Failure(live.failedToLoad(Failure.rootCause(e)));
        }
    }
}
