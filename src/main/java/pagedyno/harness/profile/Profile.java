package pagedyno.harness.profile;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Lists;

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
        Map<T, Double> shares = new HashMap<>();
        samples.forEach(sample -> shares.merge(property.apply(sample), (double) sample.count() / total, Double::sum));
        return shares.entrySet().stream()
                .sorted(Map.Entry.<T, Double>comparingByValue().reversed())
                .toList();
    }

    /** The most common of the ways in which a line was inlined. */
    List<String> callersOf(Frame line) {
        Profile there = new Profile(Lists.where(samples, sample -> sample.line().equals(line)), 0, null);
        return there.shares(Sample::callers).getFirst().getKey();
    }

    /** Frames joined by semicolons, the outermost first, and each stack with its count times a factor. Packages are left out, so that a narrow frame still shows its class. */
    String collapsed(double factor) {
        Map<String, Long> counts = new TreeMap<>();
        for (Sample sample : samples) {
            Stream<Frame> shown = sample.frames().reversed().stream().filter(frame -> !frame.isAccessor());
            String stack =
                    shown.map(frame -> frame.shortMethod() + frame.kind().mark).collect(joining(";"));
            counts.merge(stack, sample.count(), Long::sum);
        }
        return counts.entrySet().stream()
                .map(stack -> stack.getKey() + " " + Math.round(factor * (double) stack.getValue()) + "\n")
                .collect(joining());
    }
}
