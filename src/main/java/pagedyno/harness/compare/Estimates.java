package pagedyno.harness.compare;

import java.util.Comparator;
import java.util.Map;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.NumberText;

/** What is shown while a comparison runs. */
final class Estimates {
    private Estimates() {}

    /** Shows the row that is slowest in B so far. */
    static void show(Map<String, SequentialTest> byRow, String more, Progress progress) {
        byRow.entrySet().stream()
                .filter(row -> row.getValue().launches() > 0)
                .map(row -> Map.entry(row.getKey(), row.getValue().estimate()))
                .min(Comparator.comparingDouble(row -> row.getValue().value()))
                .ifPresent(worst ->
                        progress.update((byRow.size() > 1 ? "the worst so far is " : "") + worst.getKey() + ": "
                                + (Double.isNaN(worst.getValue().low())
                                        ? NumberText.figure(worst.getValue().value()) + "x after one round"
                                        : NumberText.ratio(worst.getValue()))
                                + more));
    }
}
