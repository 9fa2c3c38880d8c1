package pagedyno.harness.profile;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;

/** Lists the machine code around the samples. It is read from this JVM's own memory, and {@code objdump} decodes it. */
final class Assembly {
    /** Sampled addresses further apart than this belong to different regions. */
    private static final int GAP_BYTES = 128;

    private static final int LONGEST_INSTRUCTION = 15;
    private static final double HOT = 0.01;
    private static final Pattern INSTRUCTION = Pattern.compile(" *(\\p{XDigit}+):\\s+(.*)");

    private final List<Sample> samples;
    private final double total;
    private final StringBuilder text = new StringBuilder();

    private Assembly(List<Sample> samples) {
        this.samples = samples;
        total = (double) Profile.count(samples);
    }

    static String list(List<Sample> samples, Map<List<String>, String> refusals) throws IOException {
        Assembly listing = new Assembly(samples);
        listing.text
                .append(NumberText.count(Profile.count(samples), "sample"))
                .append(". A sample lands on the instruction after the one that the processor waited for.\n");
        listing.listCalls(refusals);
        for (NavigableMap<Long, List<Sample>> region : listing.hotRegions()) {
            listing.listRegion(region);
        }
        return listing.text.toString();
    }

    private void listCalls(Map<List<String>, String> refusals) {
        Map<List<String>, Long> calls = new HashMap<>();
        for (Sample sample : samples) {
            for (int i = 0; i + 1 < sample.frames().size(); i++) {
                Frame callee = sample.frames().get(i);
                Frame caller = sample.frames().get(i + 1);
                if (callee.kind() == Frame.Kind.COMPILED) {
                    String reason =
                            refusals.getOrDefault(List.of(caller.method(), callee.method()), "the JIT gave no reason");
                    calls.merge(List.of(callee.shortMethod(), caller.place(), reason), sample.count(), Long::sum);
                }
            }
        }
        calls.values().removeIf(count -> (double) count < HOT * total);
        text.append(
                calls.isEmpty()
                        ? ""
                        : "\nHot calls that were not inlined, with the share of the samples below them:\n");
        calls.entrySet().stream()
                .sorted(Map.Entry.<List<String>, Long>comparingByValue().reversed())
                .forEach(call -> text.append(String.format(
                        "%7s  %s, from %s: %s\n",
                        share(call.getValue()),
                        call.getKey().get(0),
                        call.getKey().get(1),
                        call.getKey().get(2))));
    }

    private List<NavigableMap<Long, List<Sample>>> hotRegions() {
        List<NavigableMap<Long, List<Sample>>> regions = new ArrayList<>();
        samples.stream()
                .filter(sample -> sample.address() != 0)
                .collect(groupingBy(Sample::address, TreeMap::new, Collectors.toList()))
                .forEach((address, here) -> {
                    if (regions.isEmpty() || address - regions.getLast().lastKey() > GAP_BYTES) {
                        regions.add(new TreeMap<>());
                    }
                    regions.getLast().put(address, here);
                });
        return regions.stream()
                .filter(region -> (double) count(region) >= HOT * total)
                .sorted(Comparator.comparingLong(region -> -count(region)))
                .toList();
    }

    private static long count(Map<Long, List<Sample>> region) {
        return region.values().stream().mapToLong(Profile::count).sum();
    }

    /** A sampled address starts an instruction, so decoding can start there. */
    private void listRegion(NavigableMap<Long, List<Sample>> region) throws IOException {
        long start = region.firstKey();
        byte[] code = MemorySegment.ofAddress(start)
                .reinterpret(region.lastKey() - start + LONGEST_INSTRUCTION)
                .toArray(JAVA_BYTE);
        Path file = Files.write(Files.createTempFile("code-", ".bin"), code);
        String machine = System.getProperty("os.arch").equals("aarch64") ? "-maarch64" : "-mi386:x86-64:intel";
        Exec objdump = Exec.run(
                new ProcessBuilder("objdump", "-D", "-bbinary", machine, "--no-show-raw-insn", file.toString()));
        if (!objdump.succeeded()) {
            throw new Failure("--asm needs objdump, which binutils has: " + objdump.lastLine());
        }
        Sample hottest = region.values().stream()
                .flatMap(List::stream)
                .max(Comparator.comparingLong(Sample::count))
                .orElseThrow();
        text.append("\n")
                .append(share(count(region)))
                .append(" in ")
                .append(hottest.owner().shortMethod())
                .append("\n");
        objdump.output()
                .lines()
                .map(INSTRUCTION::matcher)
                .filter(Matcher::matches)
                .forEach(instruction -> {
                    long address = start + Long.parseLong(instruction.group(1), 16);
                    List<Sample> here = region.getOrDefault(address, List.of());
                    if (address <= region.lastKey()) {
                        text.append(String.format(
                                                "%7s %5s  %-52s %s",
                                                here.isEmpty() ? "" : share(Profile.count(here)),
                                                instruction.group(1),
                                                instruction.group(2).replaceFirst(" *#.*", ""),
                                                here.isEmpty() ? "" : source(here.getFirst()))
                                        .stripTrailing())
                                .append("\n");
                    }
                });
    }

    /** The line, and those into which it was inlined. */
    private static String source(Sample sample) {
        return sample.frames().subList(0, sample.frames().indexOf(sample.owner()) + 1).stream()
                .filter(frame -> !frame.isHelper() && frame.line() > 0)
                .limit(3)
                .map(Frame::place)
                .collect(joining(" < "));
    }

    private String share(long count) {
        return NumberText.percent((double) count / total);
    }
}
