package pagedyno.harness.profile;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import one.profiler.AsyncProfiler;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.host.Watchdog;

/**
 * Samples the calling thread with async-profiler. It goes by the wall clock, since a usual kernel counts CPU time only
 * 250 times a second. The thread never waits, so the two agree. It needs neither perf events nor root.
 */
public record Sampler(String library, boolean listsAssembly) implements Serializable {
    /** Without these, a sample in inlined code is charged to the nearest safepoint. */
    public static final List<String> JVM_FLAGS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

    private static final Duration TIME = Duration.ofSeconds(2);

    /** The supplier opens and warms a row. What it returns runs the row for a time, and counts its operations. */
    public Profile sample(Supplier<ToDoubleFunction<Duration>> warmRow) {
        try {
            InliningLog inlining = listsAssembly ? new InliningLog() : null;
            AsyncProfiler profiler = AsyncProfiler.getInstance(library);
            ToDoubleFunction<Duration> row = warmRow.get();
            Path recording =
                    Files.createTempFile(TempFolders.plainlyNamed(Jvms.scratch()), "pagedyno-samples-", ".jfr");
            recording.toFile().deleteOnExit();
            profiler.execute("start,event=wall,interval=250us,nobatch,filter,features=pcaddr,jfr,file=" + recording);
            profiler.addThread(Thread.currentThread());
            double operations = row.applyAsDouble(TIME);
            profiler.stop();
            Watchdog.rest();
            List<Sample> samples = NativeLines.addTo(Recordings.read(recording));
            return new Profile(
                    samples, operations, inlining == null ? null : Assembly.of(samples, inlining.refusals()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
