package pagedyno.harness.jars;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Declared.Phase;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;

/** What one fork of a jar runs: one mode of a benchmark, with one value of each parameter. */
public record JarBenchmark(JmhJar jar, Case key, Declared declared, Phase warmup, Phase measurement) {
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
                && warmup.batchSize() == 1
                && measurement.batchSize() == 1
                && (declared.mode() == Mode.Throughput || declared.mode() == Mode.AverageTime);
    }

    List<Slot> slots(boolean cut) {
        List<Slot> slots = new ArrayList<>();
        for (int iteration = 0; iteration < warmup.count() + measurement.count(); iteration++) {
            boolean isMeasured = iteration >= warmup.count();
            long nanos = (isMeasured ? measurement : warmup).nanos();
            long parts = cut ? Math.max(1, nanos / SLOT_NANOS) : 1;
            for (int part = 1; part <= parts; part++) {
                slots.add(new Slot(iteration, isMeasured, nanos * part / parts));
            }
        }
        return slots;
    }

    static double seconds(Phase phase) {
        return (double) phase.count() * (double) phase.nanos() / (double) SECONDS.toNanos(1);
    }

    /** Its rows: JMH's primary result, and then each method of a group. */
    public List<Case> rows() {
        return Stream.concat(
                        Stream.of(key),
                        declared.methods().stream()
                                .map(method -> new Case(
                                        key.suite(),
                                        key.impl(),
                                        key.op() + OF_GROUP + method,
                                        key.workload(),
                                        key.params())))
                .toList();
    }

    /** Says why it cannot be run. */
    public Optional<String> problem() {
        return declared.params().keySet().stream()
                .filter(name -> !key.params().containsKey(name))
                .findFirst()
                .map(name -> "its parameter " + name + " has no value; give one with --param");
    }

    /** Says how the other side's score counts another unit of work. */
    public Optional<String> otherUnitIn(JarBenchmark b) {
        return Stream.of(
                        differs(b, "@OperationsPerInvocation", one -> one.declared.operationsPerInvocation()),
                        differs(b, "the batch size", one -> one.measurement.batchSize()),
                        differs(b, "the number of threads", one -> one.declared.threads()),
                        differs(b, "the group", one -> one.declared.methods()))
                .flatMap(Optional::stream)
                .findFirst()
                .map(difference -> "the sides count other operations: " + difference);
    }

    /** What else the other side declares otherwise. */
    public List<String> differencesIn(JarBenchmark b) {
        return Stream.of(
                        differs(b, "the warm-up", one -> words(one.warmup)),
                        differs(b, "the measurement", one -> words(one.measurement)),
                        differs(b, "the JVM", one -> Objects.toString(one.declared.jvm(), "the usual one")),
                        differs(b, "the list of JVM flags", one -> one.declared.jvmArguments()))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> differs(JarBenchmark b, String what, Function<JarBenchmark, Object> fact) {
        return fact.apply(this).equals(fact.apply(b))
                ? Optional.empty()
                : Optional.of(what + " is " + fact.apply(this) + " in A, and " + fact.apply(b) + " in B");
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
