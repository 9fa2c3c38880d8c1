package pagedyno.harness.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Row;

/** A run's rows for a spreadsheet. What was not measured is empty. */
final class Csv {
    private Csv() {}

    /** The last columns tell the runs of a report apart. */
    static String of(List<Section> sections) {
        List<String> origin = List.of("run", "date", "commit");
        List<Map<String, @Nullable Object>> records = new ArrayList<>();
        for (Section section : sections) {
            for (Row row : section.run().rows()) {
                Map<String, @Nullable Object> fields = fields(row);
                fields.put("run", section.label());
                fields.put("date", section.run().environment().date());
                fields.put("commit", section.run().environment().commit());
                records.add(fields);
            }
        }
        List<String> headers = Stream.concat(
                        records.stream()
                                .flatMap(fields -> fields.keySet().stream())
                                .filter(name -> !origin.contains(name))
                                .distinct(),
                        origin.stream())
                .toList();
        return of(
                headers,
                records.stream()
                        .map(fields -> headers.stream()
                                .map(header -> requireNonNullElse(fields.get(header), ""))
                                .toList())
                        .toList());
    }

    static String of(Table table) {
        return of(
                table.columns().stream().map(Table.Column::fullName).toList(),
                table.lines().stream()
                        .map(line -> line.cells().stream().map(Table.Cell::text).toList())
                        .toList());
    }

    private static String of(List<String> headers, List<? extends List<?>> rows) {
        return Stream.concat(Stream.of(headers), rows.stream())
                .map(cells ->
                        CSVFormat.RFC4180.format(cells.stream().map(Csv::cell).toArray()) + "\n")
                .collect(joining());
    }

    private static Map<String, @Nullable Object> fields(Row row) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        fields.put("suite", row.suite());
        fields.put("impl", row.impl());
        fields.put("binding", row.binding());
        fields.put("op", row.op());
        fields.put("workload", row.workload());
        fields.put(
                "params", row.params().entrySet().stream().map(Object::toString).collect(joining(" ")));
        estimate(fields, "nanosPerOp", row.nanosPerOp());
        estimate(fields, "cpuNanosPerOp", row.cpuNanosPerOp());
        fields.put("speedupOver", row.speedup() == null ? null : row.speedup().over());
        estimate(fields, "speedup", row.speedup() == null ? null : row.speedup().ratio());
        if (row.verdict() != null) {
            fields.put("verdict", row.verdict());
        }
        fields.putAll(row.metrics());
        row.intervals().forEach((name, interval) -> estimate(fields, name, interval));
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
