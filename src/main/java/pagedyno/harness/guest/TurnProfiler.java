package pagedyno.harness.guest;

import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.Serializable;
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
import org.openjdk.jmh.results.IterationResultMetaData;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.options.TimeValue;

/** Holds each iteration of an ordinary JMH fork back until it is given its turn, and reports what it did. */
public final class TurnProfiler implements InternalProfiler {
    /** The label of JMH's primary result. */
    public static final String PRIMARY = "";

    /** One iteration of this length. After the last, JMH tears the trial down. */
    public record Order(boolean isMeasured, boolean isLast, long nanos, boolean startsSampling)
            implements Serializable {}

    /** One of JMH's results. */
    public record Score(double value, String unit) implements Serializable {}

    /**
     * What an iteration did.
     *
     * @param wall in nanoseconds, with the fixtures
     * @param operations those that JMH timed; {@code allOperations} adds those with which threads wait for each other
     * @param scores by their labels
     */
    @SuppressWarnings("serial") // The map is the JDK's, which is serializable.
    public record Report(
            long wall,
            long operations,
            long allOperations,
            long samples,
            long allocatedBytes,
            Map<String, Score> scores)
            implements Serializable {}

    /** Where the fork is profiled: our jar, and what the {@link LongConsumer} in it that samples is made from. */
    public static final String SAMPLERS_JAR = "pagedyno.guest.jar";

    public static final String SAMPLERS_FILE = "pagedyno.guest.file";

    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private @Nullable Line line;
    private LongConsumer sampler = _ -> {};
    private boolean isLast;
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
                sampler = System.getProperty(SAMPLERS_JAR) == null ? sampler : loadSampler();
                line = Line.toParent();
                follow((Order) line.receive(), benchmark);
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
        long wall = System.nanoTime() - start;
        long allocated = allocatedByOthers() - allocatedBefore;
        if (line == null || result.getRawPrimaryResults().size() != benchmark.getThreads()) {
            return List.of();
        }
        sampledOperations += result.getMetadata().getAllOps();
        if (isLast) {
            sampler.accept(sampledOperations);
        }
        try {
            line.send(report(result, wall, allocated));
            if (isLast) {
                // The parent still reads this JVM's clocks.
                line.awaitEnd();
            } else {
                follow((Order) line.receive(), benchmark);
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

    private static Report report(IterationResult result, long wall, long allocated) {
        Map<String, Score> scores = new HashMap<>();
        Result<?> primary = result.getPrimaryResult();
        scores.put(PRIMARY, new Score(primary.getScore(), primary.getScoreUnit()));
        for (String label : result.getRawSecondaryResults().keys()) {
            Result<?> other = requireNonNull(result.getSecondaryResults().get(label));
            scores.put(label, new Score(other.getScore(), other.getScoreUnit()));
        }
        IterationResultMetaData counts = result.getMetadata();
        return new Report(
                wall, counts.getMeasuredOps(), counts.getAllOps(), primary.getSampleCount(), allocated, scores);
    }

    /** JMH reads a phase's count and time before each iteration, and has no other way to cut one or to end early. */
    private void follow(Order order, BenchmarkParams benchmark) throws ReflectiveOperationException {
        isLast = order.isLast;
        IterationParams phase = order.isMeasured ? benchmark.getMeasurement() : benchmark.getWarmup();
        if (order.nanos != phase.getTime().convertTo(TimeUnit.NANOSECONDS)) {
            set(phase, "timeValue", TimeValue.nanoseconds(order.nanos));
        }
        if (order.isMeasured) {
            set(benchmark.getWarmup(), "count", warmups);
            set(phase, "count", isLast ? measured + 1 : Math.max(phase.getCount(), measured + 2));
        } else {
            set(phase, "count", Math.max(phase.getCount(), warmups + 1));
        }
        if (order.startsSampling) {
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
        URL[] jar = {URI.create(System.getProperty(SAMPLERS_JAR)).toURL()};
        ClassLoader apart = new URLClassLoader(jar, ClassLoader.getPlatformClassLoader());
        Class<?> type = Class.forName("pagedyno.harness.jars.GuestSampler", true, apart);
        return (LongConsumer) type.getConstructor().newInstance();
    }
}
