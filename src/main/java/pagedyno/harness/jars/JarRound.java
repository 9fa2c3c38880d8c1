package pagedyno.harness.jars;

import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import pagedyno.harness.jars.JarBenchmark.Slot;

/** What counts of each side's turns in one round. It is whole unless it ended early. */
public record JarRound(Turns a, Turns b, boolean isWhole) {
    /** The speed of B by some cost. */
    public double ratio(ToDoubleFunction<Turns> cost) {
        return cost.applyAsDouble(a) / cost.applyAsDouble(b);
    }

    /** Whether some side's CPU time is most of its score, or more. */
    public boolean mostlyComputes() {
        return Stream.of(a, b).anyMatch(side -> !Double.isNaN(side.cpuNanos()) && side.waitingShare() < 0.5);
    }

    JarRound in(Predicate<Slot> wanted, boolean whole) {
        return new JarRound(a.in(wanted), b.in(wanted), whole);
    }
}
