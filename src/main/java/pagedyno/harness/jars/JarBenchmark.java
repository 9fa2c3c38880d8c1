package pagedyno.harness.jars;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;

/**
 * What one fork of a jar runs: one mode of a benchmark, with one value of each parameter.
 *
 * @param declared with the times that it runs for
 * @param ourPhases how many of its two phases have times that neither it nor the user gave
 */
public record JarBenchmark(JmhJar jar, Case key, Declared declared, int ourPhases) {
    /** Stands between the names of a group and of its method, as in JMH. */
    public static final String OF_GROUP = ":";

    /** A cut iteration is judged in parts of about this length. */
    private static final long SLOT_NANOS = 500_000_000;

    /** An iteration or a part of one, which ends so long after that iteration began. */
    record Slot(int iteration, boolean isMeasured, long endNanos) {}

    boolean isSingleShot() {
        return declared.mode() == Mode.SingleShotTime;
    }

    /** Whether its annotations leave it no way to tell many short iterations from a long one. */
    boolean mayBeCut() {
        return declared.threads() == 1
                && !declared.seesIterations()
                && declared.warmup().batchSize() == 1
                && declared.measurement().batchSize() == 1
                && (declared.mode() == Mode.Throughput || declared.mode() == Mode.AverageTime);
    }

    List<Slot> slots(boolean cut) {
        List<Slot> slots = new ArrayList<>();
        int warmups = declared.warmup().count();
        for (int iteration = 0; iteration < warmups + declared.measurement().count(); iteration++) {
            long nanos = (iteration < warmups ? declared.warmup() : declared.measurement()).nanos();
            long parts = cut ? Math.max(1, nanos / SLOT_NANOS) : 1;
            for (int part = 1; part <= parts; part++) {
                slots.add(new Slot(iteration, iteration >= warmups, nanos * part / parts));
            }
        }
        return slots;
    }

    /** Its rows with JMH's labels: the primary result, and then each method of a group. */
    public Map<Case, String> rows() {
        Map<Case, String> rows = new LinkedHashMap<>(Map.of(key, TurnProfiler.PRIMARY));
        for (String method : declared.methods()) {
            rows.put(key.withOp(key.op() + OF_GROUP + method), method);
        }
        return rows;
    }

    /** Says why it cannot be run. */
    Optional<String> problem() {
        return Lists.find(declared.params().keySet(), name -> !key.params().containsKey(name))
                .map(name -> "its parameter " + name + " has no value; give one with --param");
    }

    /** Says how the other side's score counts another unit of work. */
    public Optional<String> otherUnitIn(JarBenchmark b) {
        return differs(b, "@OperationsPerInvocation", Declared::operationsPerInvocation)
                .or(() -> differs(b, "the batch size", one -> one.measurement().batchSize()))
                .or(() -> differs(b, "the number of threads", Declared::threads))
                .or(() -> differs(b, "the group", Declared::methods))
                .map(difference -> "the sides count other operations: " + difference);
    }

    /** What else the other side declares otherwise. */
    List<String> differencesIn(JarBenchmark b) {
        return Lists.present(
                differs(b, "the warm-up", one -> words(one.warmup())),
                differs(b, "the measurement", one -> words(one.measurement())),
                differs(b, "the JVM", one -> Objects.toString(one.jvm(), "the usual one")),
                differs(b, "the list of JVM flags", Declared::jvmArguments));
    }

    private Optional<String> differs(JarBenchmark b, String what, Function<Declared, Object> fact) {
        Object inA = fact.apply(declared);
        Object inB = fact.apply(b.declared);
        return inA.equals(inB) ? Optional.empty() : Optional.of(what + " is " + inA + " in A, and " + inB + " in B");
    }

    private static String words(Phase phase) {
        return NumberText.count(phase.count(), "iteration")
                + (phase.nanos() == 0 ? "" : " of " + NumberText.duration((double) phase.nanos()))
                + (phase.batchSize() == 1 ? "" : " in batches of " + phase.batchSize());
    }

    /** The flags of its {@code @Fork}, and then the user's. */
    List<String> jvmArguments() {
        return Lists.concat(declared.jvmArguments(), jar.jvmArguments());
    }
}
