package pagedyno.harness.guest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Lists the benchmarks of a jar, or starts one fork of one of them, with the jar's own JMH.
 *
 * <pre>
 * list FILE
 * run BENCHMARK MILLIS [NAME=VALUE...] -- [our flags...] -- [the user's flags...]
 * </pre>
 */
public final class Host {
    private static final Runtime.Version OLDEST = Runtime.Version.parse("1.23");

    /** A thread of a group may wait for one that has ended its iteration. JMH then interrupts it, by default after ten minutes. */
    private static final TimeValue GROUPS_TIMEOUT = TimeValue.seconds(10);

    private Host() {}

    public static void main(String[] arguments) throws IOException, RunnerException {
        var _ = ProcessHandle.current()
                .parent()
                .map(driver -> driver.onExit().thenRun(() -> {
                    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
                    Runtime.getRuntime().halt(1);
                }));
        String version = org.openjdk.jmh.util.Version.getPlainVersion();
        if (version.matches("1\\.[1-9]\\d*") && Runtime.Version.parse(version).compareTo(OLDEST) < 0) {
            throw new UnsupportedOperationException("it has JMH " + version + ", and needs " + OLDEST + " or later");
        }
        Map<String, List<BenchmarkListEntry>> byName = BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(System.out, VerboseMode.NORMAL), List.of())
                .stream()
                .collect(groupingBy(BenchmarkListEntry::getUsername, TreeMap::new, Collectors.toList()));
        if (arguments[0].equals("list")) {
            try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(Path.of(arguments[1])))) {
                out.writeObject(version);
                out.writeObject(byName.values().stream().map(Host::listed).toList());
            }
        } else {
            run(
                    requireNonNull(byName.get(arguments[1])).getFirst(),
                    Integer.parseInt(arguments[2]),
                    List.of(arguments).subList(3, arguments.length));
        }
    }

    /** A benchmark has an entry for each of its modes. */
    private static Listed listed(List<BenchmarkListEntry> modes) {
        Map<String, List<String>> params = new TreeMap<>();
        modes.getFirst().getParams().orElse(Map.of()).forEach((name, values) -> params.put(name, List.of(values)));
        return new Listed(
                modes.getFirst().getUsername(),
                params,
                modes.stream().allMatch(one -> one.getMode() == Mode.SingleShotTime));
    }

    /** An option would replace the flags of the {@code @Fork}, so those are given again. */
    private static void run(BenchmarkListEntry entry, int millis, List<String> words) throws RunnerException {
        int first = words.indexOf("--");
        int second = words.lastIndexOf("--");
        boolean isGroup = entry.getThreadGroups().length > 1;
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(entry.getUsername()) + "$")
                .mode(Mode.Throughput)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .warmupForks(0)
                .warmupIterations(0)
                .measurementIterations(Integer.MAX_VALUE / 2)
                .measurementTime(TimeValue.milliseconds(millis))
                .syncIterations(isGroup || entry.getThreads().orElse(1) != 1)
                .timeout(entry.getTimeout().orElse(isGroup ? GROUPS_TIMEOUT : TimeValue.days(1)))
                .shouldFailOnError(true)
                .addProfiler(TurnProfiler.class)
                .jvm(Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .jvmArgsPrepend(join(
                        words.subList(first + 1, second),
                        entry.getJvmArgsPrepend().orElse(List.of())))
                .jvmArgs(join(entry.getJvmArgs().orElse(List.of()), List.of()))
                .jvmArgsAppend(
                        join(entry.getJvmArgsAppend().orElse(List.of()), words.subList(second + 1, words.size())));
        words.subList(0, first).forEach(pair -> options.param(pair.split("=", 2)[0], pair.split("=", 2)[1]));
        new Runner(options.build()).run();
    }

    private static String[] join(Collection<String> first, Collection<String> second) {
        return Stream.concat(first.stream(), second.stream()).toArray(String[]::new);
    }
}
