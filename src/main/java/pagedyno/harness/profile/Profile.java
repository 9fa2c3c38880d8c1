package pagedyno.harness.profile;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a fork sampled of one row.
 *
 * @param operations how many the row did meanwhile
 * @param assembly the listing of its hot loops, where that was asked for
 */
public record Profile(
        List<Sample> samples, double operations, @Nullable Assembly assembly) implements Serializable {
    static long count(Collection<Sample> samples) {
        return samples.stream().mapToLong(Sample::count).sum();
    }

    /** Returns the share of the samples by some property of theirs, the largest first. */
    <T> List<Map.Entry<T, Double>> shares(Function<Sample, T> property) {
        double total = (double) count(samples);
        return samples.stream()
                .collect(groupingBy(property, Collectors.summingDouble(sample -> (double) sample.count() / total)))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<T, Double>comparingByValue().reversed())
                .toList();
    }

    /** The most common of the ways in which a line was inlined. */
    List<String> callersOf(Frame line) {
        return new Profile(
                        samples.stream()
                                .filter(sample -> sample.line().equals(line))
                                .toList(),
                        0,
                        null)
                .shares(Sample::callers)
                .getFirst()
                .getKey();
    }

    /** Frames joined by semicolons, the outermost first, and each stack with its count times a factor. Packages are left out, so that a narrow frame still shows its class. */
    String collapsed(double factor) {
        Map<String, Long> counts = new TreeMap<>();
        for (Sample sample : samples) {
            counts.merge(
                    sample.frames().reversed().stream()
                            .filter(frame -> !frame.isAccessor())
                            .map(frame -> frame.shortMethod() + frame.kind().mark)
                            .collect(joining(";")),
                    sample.count(),
                    Long::sum);
        }
        return counts.entrySet().stream()
                .map(stack -> stack.getKey() + " " + Math.round(factor * (double) stack.getValue()) + "\n")
                .collect(joining());
    }
}
