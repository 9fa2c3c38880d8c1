package pagedyno.harness.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import one.convert.FlameGraph;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Resources;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.HotLine;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.RunFolder;
import pagedyno.harness.result.WholeFiles;

/** Writes flame graphs and listings, and prints the hottest lines. */
public final class Profiles {
    private static final int STORED_LINES = 20;
    private static final int PRINTED_METHODS = 3;
    private static final int PRINTED_LINES = 8;
    private static final double LEAST_PRINTED = 0.01;
    private static final String VIEWPORT = "<meta name='viewport' content='width=device-width, initial-scale=1'>";
    private static final String DIFFERENCE_LEGEND =
            "<dt>B against A, for equal work</dt><dd>Red: more samples in B</dd><dd>Blue: fewer</dd><dd>Yellow: only in B</dd>";

    private final Path folder;
    private final Sampler sampler;
    private final Sources sources;
    private final Progress progress;
    private final String commit = Checkout.find()
            .flatMap(Checkout::commit)
            .map(id -> ", at commit " + id)
            .orElse("");
    private final Map<String, String> files = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> namesTaken = new HashMap<>();

    public Profiles(Path folder, Sampler.Event event, boolean listsAssembly, List<Path> sources, Progress progress) {
        this.sources = new Sources(sources);
        WholeFiles.checkWritable(folder);
        if (listsAssembly
                && !Exec.run(new ProcessBuilder("objdump", "--version")).succeeded()) {
            throw new Failure("--asm needs objdump: install binutils");
        }
        if (listsAssembly && !System.getProperty("os.arch").matches("amd64|x86_64")) {
            throw new Failure("--asm reads only the machine code of x86-64; --profile works here");
        }
        this.folder = folder;
        this.sampler = new Sampler(unpackLibrary().toString(), event, listsAssembly);
        this.progress = progress;
    }

    /** A row has no profile. */
    public static final class NoSamples extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public NoSamples(String cause) {
            super(cause);
        }
    }

    public Sampler sampler() {
        return sampler;
    }

    /**
     * The files are named by the words. With a baseline, the graph is coloured by what grew and shrank for equal work.
     * Returns what adds the profile to its row.
     *
     * @param usersCode the name and digest of the user's file, where the code is not that of our commit
     */
    public Consumer<RowBuilder> write(
            List<String> words, @Nullable String usersCode, Profile profile, @Nullable Profile baseline) {
        String title = (sampler.event() == Sampler.Event.ALLOC ? "Allocation of " : "")
                + String.join(" ", words)
                + (usersCode == null ? commit : ", from " + usersCode);
        long samples = Profile.count(profile.samples());
        if (samples == 0) {
            throw new NoSamples(sampler.event().ifNone);
        }
        String stem = WholeFiles.nameFrom(words) + (sampler.event() == Sampler.Event.ALLOC ? "-alloc" : "");
        int uses = namesTaken.merge(stem, 1, Integer::sum);
        String name = uses == 1 ? stem : stem + "~" + uses;
        Path graph = folder.resolve(name + ".html");
        store(name + ".collapsed", profile.collapsed(1));
        store(name + ".html", Uncheck.get(() -> flameGraph(title, profile, baseline)));
        progress.say(graph + ": " + NumberText.count(samples, "sample") + "; " + hottestMethods(profile));
        List<HotLine> hotLines = hotLines(profile);
        Map<Metric, Number> metrics = new LinkedHashMap<>(Map.of(CommonMetric.PROFILE_SAMPLES, samples));
        Assembly assembly = profile.assembly();
        if (assembly != null) {
            store(name + ".asm.txt", title + ": " + assembly.listing());
            progress.say(folder.resolve(name + ".asm.txt") + ": " + assembly.summary());
            metrics.putAll(assembly.metrics());
        }
        return row -> metrics.forEach(row.profile(RunFolder.FLAME_GRAPHS + "/" + name + ".html", hotLines)::metric);
    }

    private static String hottestMethods(Profile profile) {
        return profile.shares(sample -> sample.leaf().shortMethod()).stream()
                .limit(PRINTED_METHODS)
                .map(method -> NumberText.percent(method.getValue()) + " " + method.getKey())
                .collect(joining(", "));
    }

    /** Prints the first of them, with their text. */
    private List<HotLine> hotLines(Profile profile) {
        List<HotLine> lines = new ArrayList<>();
        profile.shares(Sample::line).stream().limit(STORED_LINES).forEach(entry -> {
            Frame frame = entry.getKey();
            List<String> callers = profile.callersOf(frame);
            String file = frame.line() == 0 ? frame.shortMethod() : frame.file().replaceFirst("^/.*/", "");
            lines.add(new HotLine(file, frame.line(), 100 * entry.getValue(), callers));
            if (lines.size() <= PRINTED_LINES && entry.getValue() >= LEAST_PRINTED) {
                String text = "%8s  %-28s %s"
                        .formatted(NumberText.percent(entry.getValue()), frame.place(), sources.lineOf(frame));
                progress.quote(text.stripTrailing() + "\n");
                progress.quote(
                        callers.isEmpty() ? "" : " ".repeat(12) + "inlined at " + String.join(" < ", callers) + "\n");
            }
        });
        return lines;
    }

    private static String flameGraph(String title, Profile profile, @Nullable Profile baseline) throws IOException {
        FlameGraph graph = parse(title, profile.collapsed(1));
        if (baseline != null) {
            graph.diff(parse(title, baseline.collapsed(profile.operations() / baseline.operations())));
        }
        ByteArrayOutputStream html = new ByteArrayOutputStream();
        graph.dump(html);
        String page = html.toString(UTF_8)
                .replaceFirst(
                        "<head>", Matcher.quoteReplacement("<head><title>" + plain(title) + "</title>" + VIEWPORT));
        return baseline == null ? page : page.replaceFirst("(?s)<dt>Frame types</dt>.*?(?=</dl>)", DIFFERENCE_LEGEND);
    }

    /** The converter writes the title into its page unescaped. */
    private static String plain(String title) {
        return title.replaceAll("[^\\w .,:=@~^/$-]", "_");
    }

    private static FlameGraph parse(String title, String collapsed) throws IOException {
        one.convert.Arguments arguments = new one.convert.Arguments();
        arguments.title = plain(title);
        FlameGraph graph = new FlameGraph(arguments);
        graph.parseCollapsed(new StringReader(collapsed));
        return graph;
    }

    /** The run's own copies, by their paths in its folder. Those in the profile folder last only until the next run. */
    public Map<String, String> files() {
        return files;
    }

    private void store(String name, String text) {
        files.put(RunFolder.FLAME_GRAPHS + "/" + name, text);
        WholeFiles.write(folder.resolve(name), text);
    }

    /** Returns async-profiler's library, which neither it nor JMH finds inside the jar. */
    public static Path unpackLibrary() {
        String architecture = System.getProperty("os.arch").equals("aarch64") ? "arm64" : "x64";
        String resource = (System.getProperty("os.name").equals("Linux") ? "/linux-" + architecture : "/macos")
                + "/libasyncProfiler.so";
        return Uncheck.get(() -> Files.write(
                Files.createTempFile("libasyncProfiler", ".so"), Resources.bytes(Profiles.class, resource)));
    }
}
