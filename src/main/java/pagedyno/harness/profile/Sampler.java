package pagedyno.harness.profile;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import one.profiler.AsyncProfiler;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.result.WholeFiles;

/**
 * Samples threads with async-profiler. It goes by the wall clock, since a usual kernel counts CPU time only 250 times a
 * second. A benchmark never waits, so the two agree. It needs neither perf events nor root.
 */
public record Sampler(String library, boolean listsAssembly) implements Serializable {
    /** Without these, a sample in inlined code is charged to the nearest safepoint. */
    public static final List<String> JVM_FLAGS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

    public static final Duration TIME = Duration.ofSeconds(2);

    /** Comes before the code is compiled. Frames of the classes whose names start so count for their callers. */
    public Session open(List<String> accessors) {
        return new Session(AsyncProfiler.getInstance(library), listsAssembly ? new InliningLog() : null, accessors);
    }

    /** The profiler of one JVM. */
    public static final class Session {
        private final AsyncProfiler profiler;
        private final @Nullable InliningLog inlining;
        private final List<String> accessors;
        private final Path recording =
                TempFolders.plainlyNamed(Jvms.scratch()).resolve("pagedyno-samples-" + UUID.randomUUID() + ".jfr");

        private Session(AsyncProfiler profiler, @Nullable InliningLog inlining, List<String> accessors) {
            this.profiler = profiler;
            this.inlining = inlining;
            this.accessors = accessors;
        }

        public void start(Collection<Thread> threads) {
            Uncheck.apply(WholeFiles::createPrivate, recording).toFile().deleteOnExit();
            Uncheck.accept(
                    profiler::execute,
                    "start,event=wall,interval=250us,nobatch,filter,features=pcaddr,jfr,file=" + recording);
            threads.forEach(profiler::addThread);
        }

        /** The benchmark did so many operations meanwhile. */
        public Profile stop(double operations) {
            profiler.stop();
            try {
                List<Sample> samples = NativeLines.addTo(new Recordings(accessors).read(recording));
                Files.delete(recording);
                return new Profile(
                        samples, operations, inlining == null ? null : Assembly.of(samples, inlining.refusals()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
