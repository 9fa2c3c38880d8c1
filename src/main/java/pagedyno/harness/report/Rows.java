package pagedyno.harness.report;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.Strings;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;

/** Ways to group and name rows. */
public final class Rows {
    private Rows() {}

    /** Rows that saw the same data. */
    public static List<List<Row>> byData(List<Row> rows) {
        return Lists.grouped(rows, Rows::data);
    }

    /** Rows that did the same thing with the same data. */
    public static List<List<Row>> byWork(List<Row> rows) {
        return Lists.grouped(rows, Rows::work);
    }

    public static String data(Row row) {
        return String.join(", ", Lists.concat(List.of(row.workload()), row.key().settings()));
    }

    public static String work(Row row) {
        return row.op() + ", " + data(row);
    }

    public static List<Row> doing(List<Row> rows, String op) {
        return Lists.where(rows, row -> row.op().equals(op));
    }

    public static List<Row> timed(List<Row> rows) {
        return Lists.where(rows, Row::timed);
    }

    public static Optional<Row> named(List<Row> rows, String impl) {
        return Lists.find(rows, row -> row.impl().equals(impl));
    }

    /** Such as "lz4-pure compress", with whatever else tells the row from these others. */
    public static String name(Row row, List<Row> among) {
        return row.key().label(among.stream().map(Row::key).toList(), row.impl(), row.op());
    }

    /** The first row of each implementation on each set of data. */
    public static List<Row> oncePerData(List<Row> rows) {
        return Lists.oncePer(rows, row -> row.key().line());
    }

    /** The rows that the answer shows: those that were timed or, where none was, all. */
    public static List<Row> shown(Run run) {
        return run.rounds() == 0 ? run.rows() : timed(run.rows());
    }

    /** Such as "Java, AVX2" or "C, JNI". */
    public static String runsAs(Row row) {
        String path = row.path() == null ? "" : ", " + pathInWords(row.path());
        return row.binding() == null
                ? NumberText.NONE
                : (row.inJava() ? "Java" : "C, " + row.binding().name()) + path;
    }

    /** Instruction sets have capitals, and VBMI2 implies AVX-512. */
    private static String pathInWords(String path) {
        List<String> parts = List.of(Strings.CS.removeStart(path, "avx512-").split("(?<!no)-", -1));
        return Lists.joined(
                parts,
                part -> part.matches("scalar|vector\\d+")
                        ? part
                        : part.toUpperCase(Locale.ROOT).replace("NO-", "no "));
    }

    /** The speed of a row over another of the same run. Is empty unless both were timed, and had settled. */
    public static Optional<Estimate> speed(Row row, Row over) {
        int rounds = row.forkCpuNanosPerOp().size();
        if (rounds == 0 || rounds != over.forkCpuNanosPerOp().size() || row.neverSettled() || over.neverSettled()) {
            return Optional.empty();
        }
        double alpha = row.metric(CommonMetric.STOPPED_EARLY) > 0 ? Intervals.ALPHA_AFTER_STOP : Intervals.ALPHA;
        return Optional.of(Intervals.pairedRatio(over.forkCpuNanosPerOp(), row.forkCpuNanosPerOp(), alpha));
    }

    /** Such as " PostgreSQL's own: a and b.", for those of the names that the run shows; or nothing. */
    public static String introduce(Run run, String as, String... impls) {
        List<String> present =
                Lists.where(List.of(impls), impl -> named(shown(run), impl).isPresent());
        return present.isEmpty() ? "" : " " + as + ": " + String.join(", ", present) + ".";
    }

    /** That of the row with this key, or NaN. */
    public static double cpuNanos(List<Row> rows, Case key) {
        return Lists.find(rows, row -> row.key().equals(key)).map(Row::cpuNanos).orElse(Double.NaN);
    }
}
