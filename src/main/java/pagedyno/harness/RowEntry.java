package pagedyno.harness;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import pagedyno.corpus.Block;
import pagedyno.result.Binding;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/**
 * An open row in JDK types alone, which can cross class loaders and builds. A key keeps its meaning for good. Those from
 * {@code verify} on are missing in the entries of 85ec96b.
 */
public final class RowEntry {
    private RowEntry() {}

    public static Map<String, Object> open(Suite suite, Case key, List<Block> sample) {
        Implementation.Status status = suite.implementation(key.impl()).probe();
        if (status.problem() != null) {
            throw new Failure(key.impl() + " is unavailable: " + status.problem());
        }
        RowBenchmark row = suite.benchmark();
        row.openRow(key, sample);
        return describe(row, requireNonNull(status.binding()));
    }

    private static Map<String, Object> describe(RowBenchmark row, Binding binding) {
        Fixture fixture = row.fixture();
        int[] steps = row.steps();
        BitSet refused = new BitSet();
        IntStream.range(0, fixture.steps()).filter(step -> !fixture.has(step)).forEach(refused::set);
        Map<String, Object> entry = new HashMap<>();
        entry.put("run", (LongBinaryOperator) (from, to) -> {
            try {
                return row.run((int) from, (int) to);
            } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
                throw row.failure(e);
            }
        });
        entry.put("refill", (Runnable) row::refill);
        entry.put("refills", row.refills());
        entry.put("steps", steps.length);
        entry.put(
                "operations", IntStream.of(steps).mapToLong(fixture::operations).sum());
        entry.put("outputBytes", fixture.output().bytes());
        entry.put("binding", binding.name());
        entry.put("verify", (Runnable) row::verify);
        entry.put("outputDigest", fixture.output().digest());
        entry.put(
                "inputBytes", IntStream.of(steps).mapToLong(fixture::inputBytes).sum());
        entry.put("touch", (IntToLongFunction) place -> fixture.touch(steps[place]));
        entry.put("mark", (IntConsumer) row::mark);
        entry.put("kindAt", (IntFunction<String>) place -> fixture.kind(steps[place]));
        entry.put("operationsAt", (IntToLongFunction) place -> fixture.operations(steps[place]));
        entry.put("refused", refused);
        entry.put("leaveOut", (Function<BitSet, Map<String, Object>>) others -> {
            row.leaveOut(others);
            return describe(row, binding);
        });
        return entry;
    }
}
