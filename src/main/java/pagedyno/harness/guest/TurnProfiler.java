package pagedyno.harness.guest;

import com.sun.management.ThreadMXBean;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Holds each iteration of an ordinary JMH fork back until it is given its turn. It keeps to the API of Java 17, since a
 * {@code @Fork} may name an older JVM. All numbers have 64 bits.
 *
 * <pre>
 * fork, once   | pid | count | JVM flag ... |
 * driver       | WARMUP, MEASURED or LAST | nanoseconds | 1 to start sampling |
 * fork         | nanoseconds | operations: measured, all | samples | bytes | count | (label, score, unit) ... |
 * </pre>
 */
public final class TurnProfiler implements InternalProfiler {
    public static final long WARMUP = 0;
    public static final long MEASURED = 1;

    /** A measured iteration after which JMH tears the trial down. */
    public static final long LAST = 2;

    /** The label of JMH's primary result. */
    public static final String PRIMARY = "";

    /** Where the fork is profiled: the URL of our jar, the name of a {@link LongConsumer} in it, and its argument. */
    public static final List<String> SAMPLER =
            List.of("pagedyno.guest.jar", "pagedyno.guest.class", "pagedyno.guest.order");

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private @Nullable Line line;
    private @Nullable LongConsumer sampler;
    private long kind;
    private long sampledOperations;
    private int warmups;
    private int measured;
    private long allocatedBefore;
    private long start;

    @Override
    public String getDescription() {
        return "waits for its turn";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        try {
            if (line == null) {
                sampler = System.getProperty(SAMPLER.get(0)) == null ? null : loadSampler();
                line = Line.toDriver();
                List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
                line.send(ProcessHandle.current().pid(), flags.size());
                for (String flag : flags) {
                    line.out().writeUTF(flag);
                }
                line.send();
                awaitTurn(line, benchmark);
            }
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        if (iteration.getType() == IterationType.WARMUP) {
            warmups++;
        } else {
            measured++;
        }
        allocatedBefore = allocatedByOthers();
        start = System.nanoTime();
    }

    /** Says nothing of an iteration that threw, whose fork is about to end. */
    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        long nanos = System.nanoTime() - start;
        long allocated = allocatedByOthers() - allocatedBefore;
        if (line == null || result.getRawPrimaryResults().size() != benchmark.getThreads()) {
            return List.of();
        }
        sampledOperations += result.getMetadata().getAllOps();
        if (kind == LAST && sampler != null) {
            sampler.accept(sampledOperations);
        }
        try {
            report(line, result, nanos, allocated);
            if (kind != LAST) {
                awaitTurn(line, benchmark);
            }
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return List.of();
    }

    /** What JMH's own thread allocates for each iteration would weigh on a short one. */
    private long allocatedByOthers() {
        return threads.getTotalThreadAllocatedBytes() - threads.getCurrentThreadAllocatedBytes();
    }

    private static void report(Line line, IterationResult result, long nanos, long allocated) throws IOException {
        Result<?> primary = result.getPrimaryResult();
        Map<String, Result<?>> results = new HashMap<>();
        results.put(PRIMARY, primary);
        for (String label : result.getRawSecondaryResults().keys()) {
            results.put(label, result.getSecondaryResults().get(label));
        }
        line.send(
                nanos,
                result.getMetadata().getMeasuredOps(),
                result.getMetadata().getAllOps(),
                primary.getSampleCount(),
                allocated,
                results.size());
        DataOutputStream out = line.out();
        for (Map.Entry<String, Result<?>> one : results.entrySet()) {
            out.writeUTF(one.getKey());
            out.writeDouble(one.getValue().getScore());
            out.writeUTF(one.getValue().getScoreUnit());
        }
        out.flush();
    }

    /** JMH reads a phase's count and time before each iteration, and has no other way to cut one or to end early. */
    private void awaitTurn(Line driver, BenchmarkParams benchmark) throws IOException, ReflectiveOperationException {
        kind = driver.receive();
        IterationParams phase = kind == WARMUP ? benchmark.getWarmup() : benchmark.getMeasurement();
        long nanos = driver.receive();
        if (nanos != phase.getTime().convertTo(TimeUnit.NANOSECONDS)) {
            set(phase, "timeValue", TimeValue.nanoseconds(nanos));
        }
        if (kind == WARMUP) {
            set(phase, "count", Math.max(phase.getCount(), warmups + 1));
        } else {
            set(benchmark.getWarmup(), "count", warmups);
            set(phase, "count", kind == LAST ? measured + 1 : Math.max(phase.getCount(), measured + 2));
        }
        if (driver.receive() == 1 && sampler != null) {
            sampledOperations = 0;
            sampler.accept(0);
        }
    }

    private static void set(IterationParams phase, String name, Object value) throws ReflectiveOperationException {
        Field field = Class.forName(IterationParams.class.getName() + "L2").getDeclaredField(name);
        field.setAccessible(true);
        field.set(phase, value);
    }

    private static LongConsumer loadSampler() throws ReflectiveOperationException, IOException {
        URL[] jar = {URI.create(System.getProperty(SAMPLER.get(0))).toURL()};
        return Class.forName(
                        System.getProperty(SAMPLER.get(1)),
                        true,
                        new URLClassLoader(jar, ClassLoader.getPlatformClassLoader()))
                .asSubclass(LongConsumer.class)
                .getConstructor(String.class)
                .newInstance(System.getProperty(SAMPLER.get(2)));
    }
}
