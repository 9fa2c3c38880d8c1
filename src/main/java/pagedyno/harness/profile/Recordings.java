package pagedyno.harness.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static one.convert.Frame.TYPE_C1_COMPILED;
import static one.convert.Frame.TYPE_INLINED;
import static one.convert.Frame.TYPE_INTERPRETED;
import static one.convert.Frame.TYPE_JIT_COMPILED;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import one.jfr.JfrReader;
import one.jfr.MethodRef;
import one.jfr.StackTrace;
import one.jfr.event.AllocationSample;
import one.jfr.event.Event;
import one.jfr.event.ExecutionSample;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.UsersLoader;

/** Reads async-profiler's recordings. It keeps what lies within a benchmark method, and what other threads did for it. */
final class Recordings {
    /** JMH's loop, which is named after the method that it calls. */
    private static final Pattern STUB = Pattern.compile(".*_jmhTest\\.(.*)_\\w+_jmhStub");

    /** In any other stack, such a frame marks a thread of JMH, of our harness, of the JVM or of the profiler. */
    private static final Pattern OTHERS = Pattern.compile("(org/openjdk/jmh/runner|pagedyno/harness|jdk/jfr)/.*"
            + "|.*(CompileBroker|WorkerThread|VMThread|ConcurrentGCThread|WatcherThread|WallClock|Profiler)::.*");

    private final List<String> accessors;
    private final ClassLoader classes = new UsersLoader(Jvms.usersClasspath(), ClassLoader.getSystemClassLoader());
    private final Map<String, SourceMap> sources = new HashMap<>();

    Recordings(List<String> accessors) {
        this.accessors = accessors;
    }

    List<Sample> read(Path file) throws IOException {
        try (JfrReader reader = new JfrReader(file.toString())) {
            List<Sample> samples = new ArrayList<>();
            reader.readAllEvents().stream()
                    .filter(event -> isWork(event, reader))
                    .collect(groupingBy(event -> event.stackTraceId, Collectors.counting()))
                    .forEach((id, count) -> {
                        StackTrace stack = reader.stackTraces.get(id);
                        if (stack != null) {
                            sample(reader, stack, count).ifPresent(samples::add);
                        }
                    });
            return samples;
        }
    }

    private static boolean isWork(Event event, JfrReader reader) {
        return event instanceof AllocationSample
                || (event instanceof ExecutionSample sample
                        && !"STATE_SLEEPING".equals(reader.getEnumValue("jdk.types.ThreadState", sample.threadState)));
    }

    private Optional<Sample> sample(JfrReader reader, StackTrace stack, long count) {
        List<Frame> frames = new ArrayList<>();
        long address = 0;
        for (int i = 0; i < stack.methods.length; i++) {
            Frame frame = frame(reader, stack, i);
            if (frame.method().startsWith("0x")) {
                address = Long.parseUnsignedLong(frame.method().substring(2), 16);
                continue;
            }
            Matcher stub = STUB.matcher(frame.method());
            if (stub.matches()) {
                // The loop also calls the fixtures of each invocation.
                boolean inside = !frames.isEmpty() && frames.getLast().method().endsWith("." + stub.group(1));
                return inside ? Optional.of(new Sample(address, frames, count)) : Optional.empty();
            }
            frames.add(frame);
        }
        boolean isHelper = frames.stream()
                        .noneMatch(frame -> OTHERS.matcher(frame.method()).matches())
                && frames.stream()
                        .anyMatch(frame -> frame.kind() != Frame.Kind.NATIVE
                                || frame.method().equals("start_thread"))
                && !frames.getLast().method().startsWith("thread_native_entry");
        return isHelper ? Optional.of(new Sample(address, frames, count)) : Optional.empty();
    }

    private Frame frame(JfrReader reader, StackTrace stack, int depth) {
        MethodRef method = reader.methods.get(stack.methods[depth]);
        String name = new String(reader.symbols.get(method.name), UTF_8);
        String type = new String(reader.symbols.get(reader.classes.get(method.cls).name), UTF_8);
        Frame.Kind kind = switch (stack.types[depth]) {
            case TYPE_INTERPRETED -> Frame.Kind.INTERPRETED;
            case TYPE_JIT_COMPILED, TYPE_C1_COMPILED -> Frame.Kind.COMPILED;
            case TYPE_INLINED -> Frame.Kind.INLINED;
            default -> Frame.Kind.NATIVE;
        };
        if (kind == Frame.Kind.NATIVE || type.isEmpty()) {
            // A function without a symbol is named by its library's path, which differs from run to run.
            return new Frame(name.replaceFirst("^/.*/([^/]*?)[-\\d]*(\\.[^/]*)?$", "$1"), Frame.Kind.NATIVE, "", 0);
        }
        SourceMap.Place place =
                sources.computeIfAbsent(type, _ -> SourceMap.of(type, classes)).of(stack.locations[depth] >>> 16);
        return new Frame(
                type.replaceFirst("[./]0x\\p{XDigit}+$", "") + "." + name,
                kind,
                place.file(),
                place.line(),
                accessors.stream().anyMatch(type.replace('/', '.')::startsWith));
    }
}
