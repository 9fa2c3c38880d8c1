package pagedyno.bench;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** The one place that says how a measuring JVM starts. */
public final class Jvms {
    /** The temporary folder that all runs share; {@code java.io.tmpdir} is this run's own, and is removed after it. */
    public static final String SHARED_TEMP = "pagedyno.tmp";

    public static final List<String> ACCESS = List.of(
            "--add-modules=jdk.incubator.vector",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow");

    /** G1 is named because a JVM on a small machine would pick another collector, and compile other loops. */
    public static final List<String> FORK_ARGUMENTS = Stream.concat(
                    ACCESS.stream(), Stream.of("-XX:+UseG1GC", "-Xms1g", "-Xmx1g"))
            .toList();

    private static final Queue<Runnable> CLEAN_UPS = new ConcurrentLinkedQueue<>();

    private Jvms() {}

    /** Registers what must end in order, before {@link #cleanUp} kills the rest. */
    public static void beforeExit(Runnable cleanUp) {
        CLEAN_UPS.add(cleanUp);
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Our jar, then the user's entries. */
    public static List<Path> classpath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
    }

    /** Ends what this JVM has started and left running. */
    public static void cleanUp() {
        CLEAN_UPS.forEach(Runnable::run);
        ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
    }

    public static Path scratch() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    public static Path sharedTemp() {
        return Path.of(System.getProperty(SHARED_TEMP, scratch().toString()));
    }

    /** The fork arguments, and the properties that steer where native libraries come from. */
    public static List<String> forkArguments() {
        Stream<String> properties = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> argument.startsWith("-D"));
        return Stream.concat(FORK_ARGUMENTS.stream(), properties).toList();
    }
}
