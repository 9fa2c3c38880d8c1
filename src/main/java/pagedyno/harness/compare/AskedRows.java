package pagedyno.harness.compare;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;

/**
 * The one list of a comparison: each row that was asked for, either compared or not compared with its cause. A row
 * starts as not compared, so whatever loses it on the way fails every gate.
 */
final class AskedRows {
    private static final String LOST = "it was never measured";

    private final Map<Case, Row> rows = new LinkedHashMap<>();

    void ask(Case key) {
        rows.putIfAbsent(key, new RowBuilder(key).notCompared(LOST).build());
    }

    /** Whether a row still waits for its result. */
    boolean isOpen(Case key) {
        return LOST.equals(requireNonNull(rows.get(key)).notCompared());
    }

    /** The first cause stays. */
    void leaveOut(Case key, String cause) {
        ask(key);
        close(new RowBuilder(key).notCompared(cause).build());
    }

    void close(Row row) {
        if (isOpen(row.key())) {
            rows.put(row.key(), row);
        }
    }

    /** {@code unavailable} repeats the rows that were not compared, for the scripts that read it. */
    Run asRun(Environment environment, Collection<String> notes) {
        List<Row> all = List.copyOf(rows.values());
        List<Unavailable> missing = all.stream()
                .filter(row -> !row.wasCompared())
                .map(row -> new Unavailable(
                        row.suite().equals(JarRows.SUITE)
                                ? JarRows.label(row.key(), rows.keySet())
                                : row.key().label(rows.keySet(), row.impl(), row.op()),
                        requireNonNull(row.notCompared())))
                .toList();
        return Run.of("compare", environment, all, missing, List.copyOf(notes));
    }
}
