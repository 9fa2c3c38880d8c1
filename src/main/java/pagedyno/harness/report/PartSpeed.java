package pagedyno.harness.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.result.Speedup;

/** A row's figures on one kind of its data, or on one file. A blend hides the one on which the row loses. */
public record PartSpeed(Row row, String name, Sizes sizes, Speedup speed) {
    /** Those of its parts that have a ratio, the slowest first. */
    public static List<PartSpeed> ranked(Row row, Map<String, Sizes> parts) {
        List<PartSpeed> all = new ArrayList<>();
        parts.forEach((name, sizes) -> {
            if (sizes.speedup() != null) {
                all.add(new PartSpeed(row, name, sizes, sizes.speedup()));
            }
        });
        all.sort(Comparator.comparingDouble(part -> part.speed.value()));
        return all;
    }

    public String cpuTime() {
        return NumberText.duration(requireNonNull(sizes.cpuNanosPerOp()).value());
    }
}
