package pagedyno.harness.profile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Mapping;
import pagedyno.harness.result.Lists;

/** Adds the source lines of C, through inlining, where a library has them and {@code addr2line} is at hand. */
final class NativeLines {

    private static final Pattern PLACE = Pattern.compile("(.*):(\\d+).*");

    private NativeLines() {}

    static List<Sample> addTo(List<Sample> samples) {
        Map<Long, List<Frame>> known = new HashMap<>();
        Map<String, Long> bases = new HashMap<>();
        for (Mapping mapping : Lists.where(Mapping.all(), one -> one.file().startsWith("/"))) {
            long base = bases.computeIfAbsent(mapping.file(), _ -> mapping.from());
            resolve(mapping.file(), base, mapping.within(samples.stream().mapToLong(Sample::address)), known);
        }
        return samples.stream()
                .map(sample -> withLines(sample, known.get(sample.address())))
                .toList();
    }

    private static Sample withLines(Sample sample, @Nullable List<Frame> lines) {
        List<Frame> callers = sample.frames().stream().skip(1).toList();
        return lines == null ? sample : new Sample(sample.address(), Lists.concat(lines, callers), sample.count());
    }

    /** For each address the tool prints it, and then a function and a place for each frame. */
    private static void resolve(String library, long base, long[] addresses, Map<Long, List<Frame>> known) {
        if (addresses.length == 0) {
            return;
        }
        ProcessBuilder command = new ProcessBuilder("addr2line", "-afiCe", library);
        LongStream.of(addresses).forEach(address -> command.command().add(Long.toHexString(address - base)));
        Exec tool = Exec.run(command);
        for (String answer : tool.output().split("(?m)^0x", -1)) {
            List<String> lines = answer.lines().toList();
            List<Frame> frames = new ArrayList<>();
            for (int i = 2; i < lines.size(); i += 2) {
                Matcher place = PLACE.matcher(lines.get(i));
                if (place.matches() && !place.group(2).equals("0")) {
                    Frame.Kind kind = i + 2 < lines.size() ? Frame.Kind.INLINED : Frame.Kind.NATIVE;
                    frames.add(new Frame(lines.get(i - 1), kind, place.group(1), Integer.parseInt(place.group(2))));
                }
            }
            if (!frames.isEmpty()) {
                known.put(base + Long.parseUnsignedLong(lines.getFirst(), 16), frames);
            }
        }
    }
}
