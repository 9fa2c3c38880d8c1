package pagedyno.compare;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import pagedyno.bench.CpuProfiler;
import pagedyno.bench.Jvms;
import pagedyno.result.Binding;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/** One side inside a launch, in a class loader of its own, so that the JIT profiles and compiles it apart. */
final class Contender {
    final int steps;
    final boolean refills;

    private final Map<?, ?> entry;
    private final LongBinaryOperator run;
    private final Runnable refill;
    private long checksum;

    Contender(Side.Live side, Case key, Path sample) {
        entry = open(side, key.withImpl(side.impl()), sample);
        run = get("run", LongBinaryOperator.class);
        refill = get("refill", Runnable.class);
        steps = get("steps", Integer.class);
        refills = get("refills", Boolean.class);
    }

    private static Map<?, ?> open(Side.Live side, Case key, Path sample) {
        try {
            List<URL> urls = new ArrayList<>(List.of(side.jar().toUri().toURL()));
            for (Path users : Jvms.classpath().subList(1, Jvms.classpath().size())) {
                urls.add(users.toUri().toURL());
            }
            ClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            Method open = loader.loadClass("pagedyno.bench.SideEntry").getMethod("open", List.class, Path.class);
            return (Map<?, ?>) open.invoke(null, key.words(), sample);
        } catch (InvocationTargetException e) {
            throw new Failure(side.label() + ": " + requireNonNull(e.getCause()).getMessage());
        } catch (ReflectiveOperationException | IOException e) {
            throw new Failure(side.label() + ": that build has no suites to compare");
        }
    }

    void refill() {
        refill.run();
    }

    /** Runs one of the equal slices of a pass some times over, and returns the CPU time that it took. */
    long time(int slice, int slices, int repeats) {
        long from = (long) steps * slice / slices;
        long to = (long) steps * (slice + 1) / slices;
        long start = CpuProfiler.THREADS.getCurrentThreadCpuTime();
        for (int i = 0; i < repeats; i++) {
            checksum += run.applyAsLong(from, to);
        }
        return CpuProfiler.THREADS.getCurrentThreadCpuTime() - start;
    }

    long operations() {
        return get("operations", Long.class);
    }

    /** Measures a pass's allocation, and sums the side up. */
    Launch.Figures figures(double cpuNanosPerOp) {
        refill();
        long before = CpuProfiler.THREADS.getCurrentThreadAllocatedBytes();
        checksum += run.applyAsLong(0, steps);
        long allocated = CpuProfiler.THREADS.getCurrentThreadAllocatedBytes() - before;
        return new Launch.Figures(
                Binding.valueOf(get("binding", String.class)),
                cpuNanosPerOp,
                (double) allocated / (double) operations(),
                get("outputBytes", Long.class),
                checksum);
    }

    private <T> T get(String key, Class<T> type) {
        return type.cast(requireNonNull(entry.get(key), key));
    }
}
