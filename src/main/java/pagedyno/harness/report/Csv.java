package pagedyno.harness.report;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Row;

/** A run's rows for a spreadsheet. What was not measured is empty. */
final class Csv {
    /** The last columns, which tell the runs of a report apart. */
    private static final List<String> ORIGIN = List.of("run", "date", "commit");

    private Csv() {}

    static String of(List<Section> sections) {
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        SequencedSet<String> headers = new LinkedHashSet<>();
        for (Section section : sections) {
            section.run().rows().forEach(row -> records.add(fields(row, section)));
        }
        records.forEach(fields -> headers.addAll(fields.keySet()));
        ORIGIN.forEach(headers::addLast);
        StringBuilder text = new StringBuilder(line(headers.stream()));
        records.forEach(fields ->
                text.append(line(headers.stream().map(name -> requireNonNullElse(fields.get(name), "")))));
        return text.toString();
    }

    static String of(Table table) {
        StringBuilder text = new StringBuilder(line(table.columns().stream().map(Table.Column::fullName)));
        table.lines().forEach(line -> text.append(line(line.cells().stream().map(Table.Cell::text))));
        return text.toString();
    }

    private static String line(Stream<?> cells) {
        return CSVFormat.RFC4180.format(cells.map(Csv::cell).toArray()) + "\n";
    }

    private static Map<String, @Nullable Object> fields(Row row, Section section) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("suite", row.suite());
        fields.put("impl", row.impl());
        fields.put("binding", row.binding());
        fields.put("op", row.op());
        fields.put("workload", row.workload());
        fields.put("params", String.join(" ", row.key().settings()));
        estimate(fields, "nanosPerOp", row.nanosPerOp());
        estimate(fields, "cpuNanosPerOp", row.cpuNanosPerOp());
        fields.put("speedupOver", row.speedup() == null ? null : row.speedup().over());
        estimate(fields, "speedup", row.speedup() == null ? null : row.speedup().ratio());
        if (row.verdict() != null) {
            fields.put("verdict", row.verdict());
        }
        fields.putAll(row.metrics());
        row.intervals().forEach((name, interval) -> estimate(fields, name, interval));
        fields.put("run", section.label());
        fields.put("date", section.run().environment().date());
        fields.put("commit", section.run().environment().commit());
        return fields;
    }

    private static void estimate(Map<String, @Nullable Object> fields, String name, @Nullable Estimate estimate) {
        fields.put(name, estimate == null ? null : estimate.value());
        fields.put(name + "Low", estimate == null ? null : estimate.low());
        fields.put(name + "High", estimate == null ? null : estimate.high());
    }

    /** A spreadsheet would run text that starts like a formula, unless an apostrophe leads. */
    private static String cell(Object value) {
        if (value instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? new BigDecimal(number.toString()).toPlainString() : "";
        }
        return value.toString().replaceFirst("^(?=[=+@\t\r]|-.)", "'");
    }
}
