package pagedyno.harness.profile;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import pagedyno.harness.host.Mapping;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.NumberText;

/**
 * The machine code of a row's hot loops, and how much of it the compiler added.
 *
 * @param percents the share of all samples that lie on each kind of instruction
 * @param justAfter the share on the next instruction, which is nearer to the cost
 */
public record Assembly(String listing, Map<Overhead, Double> percents, Map<Overhead, Double> justAfter)
        implements Serializable {
    private static final double HOT = 0.01;

    /** A method's code, with its traps, lies within this distance of its samples. */
    private static final int REACH_BYTES = 24 << 10;

    static Assembly of(List<Sample> samples, Map<InliningLog.Call, String> refusals) throws IOException {
        double total = (double) Profile.count(samples);
        List<Region> regions = regions(samples);
        Map<Overhead, Double> percents = new EnumMap<>(Overhead.class);
        Map<Overhead, Double> justAfter = new EnumMap<>(Overhead.class);
        StringBuilder text = new StringBuilder(NumberText.count(Profile.count(samples), "sample"))
                .append(String.format("\n\n%-20s %10s %14s\n", "Of these samples", "are on", "are just after"));
        for (Overhead kind : Overhead.values()) {
            double on = share(regions, kind, 0, total);
            double after = share(regions, kind, 1, total);
            percents.put(kind, 100 * on);
            justAfter.put(kind, 100 * after);
            text.append(
                    String.format("%-20s %10s %14s\n", kind.plural, NumberText.percent(on), NumberText.percent(after)));
        }
        text.append("""

                A sample lands after the instruction that the processor waited for, so the second column is nearer to the
                cost. Both are rough: a check may only show the wait for a load before it. By chance alone they vary by up
                to %s.
                """.formatted(NumberText.percent(0.98 / Math.sqrt(total)))).append(calls(samples, refusals));
        List<Region> hot = regions.stream()
                .filter(region -> (double) region.count() >= HOT * total)
                .sorted(Comparator.comparingLong(region -> -region.count()))
                .toList();
        for (int i = 0; i < hot.size(); i++) {
            Region region = hot.get(i);
            text.append("\n%d. %s in %s\n"
                            .formatted(i + 1, NumberText.percent((double) region.count() / total), region.title()))
                    .append(region.listing(total));
        }
        return new Assembly(text.toString(), percents, justAfter);
    }

    String summary() {
        return Lists.joined(
                justAfter.entrySet(),
                kind -> NumberText.percent(kind.getValue() / 100) + " just after " + kind.getKey().plural);
    }

    Map<Metric, Double> metrics() {
        Map<Metric, Double> metrics = new LinkedHashMap<>();
        percents.forEach((kind, percent) -> metrics.put(CommonMetric.valueOf(kind + "_PERCENT"), percent));
        justAfter.forEach((kind, percent) -> metrics.put(CommonMetric.valueOf("AFTER_" + kind + "_PERCENT"), percent));
        return metrics;
    }

    private static double share(List<Region> regions, Overhead kind, int later, double total) {
        ToLongFunction<Region> samples =
                region -> region.count(at -> region.marks().get(at - later) == kind);
        return (double) regions.stream().mapToLong(samples).sum() / total;
    }

    private static List<Region> regions(List<Sample> samples) throws IOException {
        List<Region> regions = new ArrayList<>();
        for (Mapping mapping : Mapping.all()) {
            long[] addresses = mapping.within(samples.stream().mapToLong(Sample::address));
            for (int first = 0, next = 1; first < addresses.length; next++) {
                if (next == addresses.length || addresses[next] - addresses[next - 1] > 2 * REACH_BYTES) {
                    long from = Math.max(mapping.from(), addresses[first] - REACH_BYTES);
                    long to = Math.min(mapping.to(), addresses[next - 1] + REACH_BYTES);
                    regions.addAll(Region.of(new MachineCode(Instruction.decode(from, to)), samples));
                    first = next;
                }
            }
        }
        return regions;
    }

    private static String calls(List<Sample> samples, Map<InliningLog.Call, String> refusals) {
        double total = (double) Profile.count(samples);
        Map<String, Long> calls = new HashMap<>();
        for (Sample sample : samples) {
            // A recursive call stands in a stack many times.
            Set<String> seen = new HashSet<>();
            for (int i = 0; i + 1 < sample.frames().size(); i++) {
                Frame callee = sample.frames().get(i);
                Frame caller = sample.frames().get(i + 1);
                if (callee.kind() == Frame.Kind.COMPILED) {
                    InliningLog.Call call = new InliningLog.Call(caller.method(), callee.method());
                    String reason = refusals.getOrDefault(call, "the JIT gave no reason");
                    seen.add(callee.shortMethod() + ", from " + caller.place() + ": " + reason);
                }
            }
            seen.forEach(call -> calls.merge(call, sample.count(), Long::sum));
        }
        calls.values().removeIf(count -> (double) count < HOT * total);
        String heading =
                calls.isEmpty() ? "" : "\nHot calls that were not inlined, with the share of the samples below them:\n";
        return heading
                + calls.entrySet().stream()
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .map(call -> "%6s  %s\n"
                                .formatted(NumberText.percent((double) call.getValue() / total), call.getKey()))
                        .collect(joining());
    }
}
