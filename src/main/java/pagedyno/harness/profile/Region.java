package pagedyno.harness.profile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import pagedyno.harness.result.NumberText;

/**
 * A whole loop or, outside all loops, a stretch of code with samples.
 *
 * @param samples by the index of their instruction
 */
record Region(
        MachineCode code,
        BitSet members,
        boolean isLoop,
        NavigableMap<Integer, List<Sample>> samples,
        Map<Integer, Overhead> marks) {
    /** Sampled instructions further apart than this belong to different stretches. */
    private static final int GAP = 30;

    /** Shares out the samples that fall into some code. The hottest loop gets its samples first. */
    static List<Region> of(MachineCode code, List<Sample> all) {
        NavigableMap<Integer, List<Sample>> left = all.stream()
                .collect(groupingBy(sample -> code.indexOf(sample.address()), TreeMap::new, Collectors.toList()));
        left.remove(-1);
        List<Region> regions = new ArrayList<>();
        for (int at : left.keySet().stream()
                .sorted(Comparator.comparingLong(one -> -Profile.count(requireNonNull(left.get(one)))))
                .toList()) {
            BitSet loop = left.containsKey(at) ? code.loopAround(at) : new BitSet();
            if (!loop.isEmpty()) {
                regions.add(take(code, loop, true, left));
            }
        }
        while (!left.isEmpty()) {
            int last = left.firstKey();
            for (int at : left.keySet()) {
                last = at - last <= GAP ? at : last;
            }
            BitSet stretch = new BitSet();
            stretch.set(Math.max(0, left.firstKey() - 1), last + 1);
            regions.add(take(code, stretch, false, left));
        }
        return regions;
    }

    private static Region take(
            MachineCode code, BitSet members, boolean isLoop, NavigableMap<Integer, List<Sample>> left) {
        NavigableMap<Integer, List<Sample>> own = new TreeMap<>(left);
        own.keySet().removeIf(at -> !members.get(at));
        left.keySet().removeAll(own.keySet());
        boolean isJava = own.firstEntry().getValue().getFirst().owner().kind() != Frame.Kind.NATIVE;
        return new Region(code, members, isLoop, own, Overhead.in(code, members, isJava));
    }

    long count() {
        return count(_ -> true);
    }

    long count(IntPredicate instruction) {
        return samples.entrySet().stream()
                .filter(here -> instruction.test(here.getKey()))
                .mapToLong(here -> Profile.count(here.getValue()))
                .sum();
    }

    /** Such as "a loop of 48 instructions in Restorer.searched, hottest at Residues.java:113 < Restorer.java:106". */
    String title() {
        Sample hottest = Collections.max(samples.values(), Comparator.comparingLong(Profile::count))
                .getFirst();
        return (isLoop ? "a loop of " : "a stretch of ") + NumberText.count(members.cardinality(), "instruction")
                + " in " + hottest.owner().shortMethod()
                + (hottest.source().isEmpty() ? "" : ", hottest at " + hottest.source());
    }

    String listing(double allSamples) {
        Map<Integer, String> labels = new HashMap<>();
        for (int at : members.stream()
                .map(code::target)
                .filter(at -> at >= 0)
                .sorted()
                .toArray()) {
            if (members.get(at)) {
                labels.putIfAbsent(at, "L" + (labels.size() + 1));
            }
        }
        StringBuilder text = new StringBuilder();
        String lastSource = "";
        for (int at : members.stream().toArray()) {
            Instruction one = code.instructions.get(at);
            List<Sample> here = samples.getOrDefault(at, List.of());
            String source = here.isEmpty() ? lastSource : here.getFirst().source();
            String line = String.format(
                    "%6s %-5s %-40s %-12s %s",
                    here.isEmpty() ? "" : NumberText.percent((double) Profile.count(here) / allSamples),
                    labels.containsKey(at) ? labels.get(at) + ":" : "",
                    String.format("%-7s %s", one.mnemonic(), one.target() == 0 ? one.operands() : target(at, labels)),
                    marks.containsKey(at) ? marks.get(at).mark : "",
                    source.equals(lastSource) ? "" : source);
            text.append(at > members.nextSetBit(0) && !members.get(at - 1) ? " ".repeat(13) + "...\n" : "");
            text.append(line.stripTrailing()).append('\n');
            lastSource = source;
        }
        return text.toString();
    }

    private String target(int jump, Map<Integer, String> labels) {
        return labels.getOrDefault(code.target(jump), code.trapFrom(code.target(jump)) >= 0 ? "trap" : "out");
    }
}
