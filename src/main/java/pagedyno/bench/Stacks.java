package pagedyno.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import one.convert.Arguments;
import one.convert.FlameGraph;
import org.jspecify.annotations.Nullable;
import pagedyno.result.Words;

/** Sampled stacks in collapsed form: frames joined by semicolons, each stack with its count. */
public record Stacks(SortedMap<String, Long> counts) {
    /** A native frame without a symbol is named by its library's path, which differs from run to run. */
    private static final Pattern LIBRARY_PATH = Pattern.compile("(?<=^|;)/[^;]*/([^;/]*?)[-\\d]*(\\.[^;/]*)?(?=;|$)");

    private static final Pattern HARNESS = Pattern.compile("^.*?(?=pagedyno/bench/\\w+Operation\\.run)");

    public static Stacks parse(String collapsed) {
        SortedMap<String, Long> counts = new TreeMap<>();
        collapsed.lines().forEach(line -> {
            int space = line.lastIndexOf(' ');
            String stack = HARNESS.matcher(line.substring(0, space)).replaceFirst("");
            counts.merge(
                    LIBRARY_PATH.matcher(stack).replaceAll("$1"), Long.parseLong(line.substring(space + 1)), Long::sum);
        });
        return new Stacks(counts);
    }

    public long samples() {
        return counts.values().stream().mapToLong(count -> count).sum();
    }

    public String collapsed() {
        return counts.entrySet().stream()
                .map(stack -> stack.getKey() + " " + stack.getValue() + "\n")
                .collect(joining());
    }

    /** Names the frames with the most samples of their own. The JDK's inlined helpers count for their caller. */
    public String hottest(int limit) {
        Map<String, Long> own = new TreeMap<>();
        counts.forEach((stack, count) -> own.merge(leaf(stack), count, Long::sum));
        return own.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(limit)
                .map(frame -> Words.percent((double) frame.getValue() / samples()) + " " + frame.getKey())
                .collect(joining(", "));
    }

    private static String leaf(String stack) {
        List<String> frames = List.of(stack.split(";", -1));
        String leaf = frames.reversed().stream()
                .filter(frame -> !frame.matches("(java|jdk|sun)/.*|pagedyno/bytes/LittleEndian.*"))
                .findFirst()
                .orElse(frames.getLast());
        return leaf.substring(leaf.lastIndexOf('/') + 1).replaceFirst("_\\[.]$", "");
    }

    /** Draws a flame graph; with a baseline, coloured by what grew and shrank. */
    public String flameGraph(String title, @Nullable Stacks baseline) {
        try {
            FlameGraph graph = parsed(title);
            if (baseline != null) {
                graph.diff(baseline.parsed(title));
            }
            ByteArrayOutputStream html = new ByteArrayOutputStream();
            graph.dump(html);
            return html.toString(UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private FlameGraph parsed(String title) throws IOException {
        Arguments arguments = new Arguments();
        // The converter writes the title into its page unescaped.
        arguments.title = title.replaceAll("[^\\w .,:=@~^/$-]", "_");
        FlameGraph graph = new FlameGraph(arguments);
        graph.parseCollapsed(new StringReader(collapsed()));
        return graph;
    }
}
