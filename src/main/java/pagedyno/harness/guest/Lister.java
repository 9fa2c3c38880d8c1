package pagedyno.harness.guest;

import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Optional;
import org.openjdk.jmh.util.Utils;
import org.openjdk.jmh.util.Version;
import pagedyno.harness.guest.Declared.Phase;

/** Sends the version of a jar's JMH, and what its benchmarks declare. It runs none of their code. */
public final class Lister {
    private static final Runtime.Version OLDEST = Runtime.Version.parse("1.23");
    private static final List<Class<?>> TELL_OF_ITERATIONS =
            List.of(IterationParams.class, BenchmarkParams.class, Control.class);

    /** What a jar holds. */
    @SuppressWarnings("serial") // The list is the JDK's, which is serializable.
    public record Contents(String jmhVersion, List<Declared> benchmarks) implements Serializable {}

    private Lister() {}

    public static void main(String[] arguments) throws IOException {
        String version = Version.getPlainVersion();
        if (version.matches("1\\.[1-9]\\d*") && Runtime.Version.parse(version).compareTo(OLDEST) < 0) {
            throw new UnsupportedOperationException("it has JMH " + version + ", and needs " + OLDEST + " or later");
        }
        List<Declared> all = BenchmarkList.defaultList()
                .getAll(OutputFormatFactory.createFormatInstance(System.out, VerboseMode.NORMAL), List.of())
                .stream()
                .flatMap(entry -> Arrays.stream(Mode.values())
                        .filter(mode -> mode != Mode.All && (entry.getMode() == mode || entry.getMode() == Mode.All))
                        .map(entry::cloneWith))
                .map(Lister::declared)
                .sorted(Comparator.comparing(Declared::name).thenComparing(Declared::mode))
                .toList();
        Line.toParent().send(new Contents(version, all));
    }

    private static Declared declared(BenchmarkListEntry entry) {
        Map<String, List<String>> params = new TreeMap<>();
        entry.getParams().orElse(Map.of()).forEach((name, values) -> params.put(name, List.of(values)));
        int threads = entry.getThreads().orElse(1);
        return new Declared(
                entry.getUsername(),
                entry.getMode(),
                entry.getTimeUnit().orElse(TimeUnit.SECONDS),
                params,
                phase(entry.getWarmupIterations(), entry.getWarmupTime(), entry.getWarmupBatchSize()),
                phase(entry.getMeasurementIterations(), entry.getMeasurementTime(), entry.getMeasurementBatchSize()),
                Utils.roundUp(
                        threads == Threads.MAX ? Runtime.getRuntime().availableProcessors() : threads,
                        IntStream.of(entry.getThreadGroups()).sum()),
                List.copyOf(entry.getThreadGroupLabels().orElse(List.of())),
                entry.getOperationsPerInvocation().orElse(1),
                entry.getJvm().hasValue() ? entry.getJvm().get() : null,
                Stream.of(entry.getJvmArgsPrepend(), entry.getJvmArgs(), entry.getJvmArgsAppend())
                        .map(flags -> flags.orElse(List.of()))
                        .flatMap(Collection::stream)
                        .toList(),
                entry.getTimeout().orElse(TimeValue.NONE).convertTo(TimeUnit.NANOSECONDS),
                seesIterations(entry));
    }

    private static Phase phase(Optional<Integer> count, Optional<TimeValue> time, Optional<Integer> batchSize) {
        return new Phase(
                count.orElse(Phase.UNDECLARED),
                time.hasValue() ? time.get().convertTo(TimeUnit.NANOSECONDS) : Phase.UNDECLARED,
                batchSize.orElse(1));
    }

    /** JMH's generated class has a method that returns each state, and the benchmark's own class is one of them. */
    private static boolean seesIterations(BenchmarkListEntry entry) {
        String generated = entry.generatedTarget().replaceFirst("\\.[^.]+$", "");
        try {
            return Arrays.stream(Class.forName(generated, false, Lister.class.getClassLoader())
                            .getDeclaredMethods())
                    .filter(method -> method.getName().startsWith("_jmh_tryInit_"))
                    .flatMap(method ->
                            Stream.<Class<?>>iterate(method.getReturnType(), Objects::nonNull, Class::getSuperclass))
                    .anyMatch(state -> state.isAnnotationPresent(AuxCounters.class)
                            || Arrays.stream(state.getDeclaredMethods()).anyMatch(Lister::seesIterations));
        } catch (ClassNotFoundException | LinkageError itsForkWillSayWhy) {
            return true;
        }
    }

    private static boolean seesIterations(Method method) {
        Setup setup = method.getAnnotation(Setup.class);
        TearDown tearDown = method.getAnnotation(TearDown.class);
        return (setup != null && setup.value() == Level.Iteration)
                || (tearDown != null && tearDown.value() == Level.Iteration)
                || Arrays.stream(method.getParameterTypes()).anyMatch(TELL_OF_ITERATIONS::contains);
    }
}
