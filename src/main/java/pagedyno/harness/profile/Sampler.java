package pagedyno.harness.profile;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import one.profiler.AsyncProfiler;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.result.WholeFiles;

/**
 * Samples all threads with async-profiler. It goes by the wall clock, since a usual kernel counts CPU time only 250 times a
 * second, and leaves out a thread while it sleeps. It needs neither perf events nor root.
 */
public record Sampler(String library, Event event, boolean listsAssembly) implements Serializable {
    /** What a sample stands for. */
    public enum Event {
        CPU("event=wall,interval=250us,features=pcaddr", "no sample fell into its own code, which may be empty"),
        ALLOC("alloc=32k", "it allocates next to nothing");

        private final String options;
        final String ifNone;

        Event(String options, String ifNone) {
            this.options = options;
            this.ifNone = ifNone;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Without these, a sample in inlined code is charged to the nearest safepoint. */
    public static final List<String> JVM_FLAGS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints");

    public static final Duration TIME = Duration.ofSeconds(2);

    /** Comes before the code is compiled. Frames of the classes whose names start so count for their callers. */
    public Session open(List<String> accessors) {
        return new Session(accessors);
    }

    /** The profiler of one JVM. */
    public final class Session {
        private final AsyncProfiler profiler = AsyncProfiler.getInstance(library);
        private final @Nullable InliningLog inlining = listsAssembly ? new InliningLog() : null;
        private final List<String> accessors;
        private final Path recording =
                TempFolders.plainlyNamed(Jvms.scratch()).resolve("pagedyno-samples-" + UUID.randomUUID() + ".jfr");

        private Session(List<String> accessors) {
            this.accessors = accessors;
        }

        public void start() {
            Uncheck.apply(WholeFiles::createPrivate, recording).toFile().deleteOnExit();
            Uncheck.accept(profiler::execute, "start," + event.options + ",jfr,file=" + recording);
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
