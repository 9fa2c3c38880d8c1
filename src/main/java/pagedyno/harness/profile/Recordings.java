package pagedyno.harness.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import one.jfr.event.ExecutionSample;

/** Reads async-profiler's recordings. Only what lies within a benchmark method is kept. */
final class Recordings {

    private static final Pattern BENCHMARK = Pattern.compile("pagedyno/bench/\\w+/\\w+Benchmark\\..*");

    /** By async-profiler's number for a frame's type. */
    private static final List<Frame.Kind> KINDS = List.of(
            Frame.Kind.INTERPRETED,
            Frame.Kind.COMPILED,
            Frame.Kind.INLINED,
            Frame.Kind.NATIVE,
            Frame.Kind.NATIVE,
            Frame.Kind.NATIVE,
            Frame.Kind.COMPILED);

    private Recordings() {}

    static List<Sample> read(Path file) throws IOException {
        try (JfrReader reader = new JfrReader(file.toString())) {
            List<Sample> samples = new ArrayList<>();
            reader.readAllEvents(ExecutionSample.class).stream()
                    .collect(groupingBy(event -> event.stackTraceId, Collectors.counting()))
                    .forEach((id, count) -> Optional.ofNullable(reader.stackTraces.get(id))
                            .flatMap(stack -> sample(reader, stack, count))
                            .ifPresent(samples::add));
            return samples;
        }
    }

    private static Optional<Sample> sample(JfrReader reader, StackTrace stack, long count) {
        List<Frame> frames = new ArrayList<>();
        long address = 0;
        for (int i = 0; i < stack.methods.length; i++) {
            Frame frame = frame(reader, stack, i);
            if (frame.method().startsWith("0x")) {
                address = Long.parseUnsignedLong(frame.method().substring(2), 16);
                continue;
            }
            frames.add(frame);
            if (BENCHMARK.matcher(frame.method()).matches()) {
                return Optional.of(new Sample(address, frames, count));
            }
        }
        return Optional.empty();
    }

    private static Frame frame(JfrReader reader, StackTrace stack, int depth) {
        MethodRef method = reader.methods.get(stack.methods[depth]);
        String name = new String(reader.symbols.get(method.name), UTF_8);
        String type = new String(reader.symbols.get(reader.classes.get(method.cls).name), UTF_8);
        Frame.Kind kind = KINDS.get(stack.types[depth]);
        if (kind == Frame.Kind.NATIVE || type.isEmpty()) {
            // A function without a symbol is named by its library's path, which differs from run to run.
            return new Frame(name.replaceFirst("^/.*/([^/]*?)[-\\d]*(\\.[^/]*)?$", "$1"), Frame.Kind.NATIVE, "", 0);
        }
        return new Frame(
                type.replaceFirst("[./]0x\\p{XDigit}+$", "") + "." + name,
                kind,
                type.replaceFirst("\\$.*", "") + ".java",
                stack.locations[depth] >>> 16);
    }
}
