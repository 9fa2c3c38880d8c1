package pagedyno.harness.guest;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collection;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Holds each iteration of an ordinary JMH fork back until it is given its turn.
 *
 * <pre>
 * fork     | pid | threads |             | operations | nanoseconds, without the fixtures |  ...
 * driver                     | command |                                                     ...
 * </pre>
 */
public final class TurnProfiler implements InternalProfiler {
    public static final long TURN = 0;

    /** Two iterations follow, of which the second ends the trial. */
    public static final long END = 1;

    public static final long START_SAMPLING = 2;
    public static final long STOP_SAMPLING = 3;

    /** Where the fork is profiled: the URL of our jar, the name of a {@link LongConsumer} in it, and its argument. */
    public static final List<String> SAMPLER =
            List.of("pagedyno.guest.jar", "pagedyno.guest.class", "pagedyno.guest.order");

    private @Nullable Line line;
    private LongConsumer sampler = _ -> {};
    private int iterations;
    private long operations;

    @Override
    public String getDescription() {
        return "waits for its turn";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        iterations++;
        try {
            if (line == null) {
                sampler = System.getProperty(SAMPLER.getFirst()) == null ? sampler : loadSampler();
                line = Line.toDriver();
                line.send(ProcessHandle.current().pid(), benchmark.getThreads());
            }
            long command = line.receive();
            if (command == END) {
                endAfterTheNext(iteration);
            } else if (command != TURN) {
                sampler.accept(command == START_SAMPLING ? 0 : operations);
                operations = 0;
            }
        } catch (IOException driverIsGone) {
            Runtime.getRuntime().halt(1);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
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

    /** JMH tears a trial down only in its last iteration, and has no way to end early. */
    private void endAfterTheNext(IterationParams iteration) throws ReflectiveOperationException {
        for (Class<?> type = iteration.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals("count") && field.trySetAccessible()) {
                    field.setInt(iteration, iterations + 1);
                    return;
                }
            }
        }
        throw new NoSuchFieldException("this JMH has no count of iterations");
    }

    /** Says nothing of an iteration that threw, whose fork is about to end. */
    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        if (line != null && result.getRawPrimaryResults().size() == benchmark.getThreads()) {
            long done = result.getMetadata().getMeasuredOps();
            operations += done;
            try {
                line.send(
                        done,
                        done == 0
                                ? 0
                                : Math.round((double) done
                                        / result.getPrimaryResult().getScore()));
            } catch (IOException driverIsGone) {
                Runtime.getRuntime().halt(1);
            }
        }
        return List.of();
    }
}
