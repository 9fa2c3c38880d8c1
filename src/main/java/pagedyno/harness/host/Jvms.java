package pagedyno.harness.host;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pagedyno.harness.result.Lists;

/** The one place that says how a measuring JVM starts. */
public final class Jvms {
    /** The temporary folder that all runs share; {@code java.io.tmpdir} is this run's own, and is removed after it. */
    public static final String SHARED_TEMP = "pagedyno.tmp";

    /** The class path of one side, or all that the command names. Without it, the user's classes follow ours on the JVM's own. */
    public static final String USERS_CLASSPATH = "pagedyno.classpath";

    public static final String VECTORS = "--add-modules=jdk.incubator.vector";
    public static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
    public static final String UNSAFE_ACCESS = "--sun-misc-unsafe-memory-access=allow";
    public static final List<String> ACCESS = List.of(VECTORS, NATIVE_ACCESS, UNSAFE_ACCESS);

    /** A crash in a user's C must leave no log and no core. {@link Watchdog} says where it happened. */
    public static final List<String> QUIET_CRASH =
            List.of("-XX:+SuppressFatalErrorMessage", "-XX:-CreateCoredumpOnCrash");

    /** Small enough that a row which allocates meets the collector within a round. */
    public static final int YOUNG_BYTES = 128 << 20;

    private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");
    private static final Pattern HEAP = Pattern.compile("-Xm[nsx]|-XX:(Max|Initial)(HeapSize|RAM)");

    private static final Queue<Runnable> CLEAN_UPS = new ConcurrentLinkedQueue<>();

    private static final CountDownLatch EXITING = new CountDownLatch(1);

    private Jvms() {}

    /** Whether this JVM has been told to exit. Ctrl-C reaches its children at the same time, so their end may be seen first. */
    public static boolean isInterrupted() {
        try {
            return EXITING.await(200, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /** Registers what must end in order, before {@link #cleanUp} kills the rest. */
    public static void beforeExit(Runnable cleanUp) {
        CLEAN_UPS.add(cleanUp);
    }

    /** Were the parent killed outright, nobody else would end this JVM. */
    public static void endWithParent() {
        var _ = ProcessHandle.current()
                .parent()
                .map(parent -> parent.onExit().thenRun(() -> new Thread(() -> System.exit(1)).start()));
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Our jar, or the folder of our classes. */
    public static Path ownCode() {
        return codeOf(Jvms.class);
    }

    public static Path codeOf(Class<?> type) {
        CodeSource source = type.getProtectionDomain().getCodeSource();
        return Path.of(URI.create(source.getLocation().toString()));
    }

    /** Where the user's classes are. */
    public static List<Path> usersClasspath() {
        String inherited = System.getProperty(SHARED_TEMP) == null
                ? ""
                : System.getProperty("java.class.path").replaceFirst("[^:]*", "");
        return Arrays.stream(System.getProperty(USERS_CLASSPATH, inherited).split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .flatMap(entry -> expanded(Path.of(entry).toAbsolutePath()))
                .toList();
    }

    /** As on a JVM's own class path, a star stands for the jars of a folder. */
    public static Stream<Path> expanded(Path entry) {
        File[] jars = entry.endsWith("*")
                ? entry.resolveSibling("").toFile().listFiles((_, name) -> name.endsWith(".jar"))
                : null;
        return jars == null
                ? Stream.of(entry)
                : Arrays.stream(jars).map(File::toPath).sorted();
    }

    public static String classpath(Stream<Path> entries) {
        return entries.map(Path::toString).collect(joining(File.pathSeparator));
    }

    /** Ends what this JVM has started and left running. */
    public static void cleanUp() {
        EXITING.countDown();
        try {
            CLEAN_UPS.forEach(Runnable::run);
        } finally {
            ProcessHandle.current().descendants().toList().forEach(ProcessHandle::destroyForcibly);
        }
    }

    public static Path scratch() {
        return Path.of(System.getProperty("java.io.tmpdir"));
    }

    public static Path sharedTemp() {
        return Path.of(System.getProperty(SHARED_TEMP, scratch().toString()));
    }

    /**
     * Returns the flags of a fork, which end with the user's. G1 is named because a JVM on a small machine would pick
     * another collector, and compile other loops. The heap grows by what the rows hold.
     */
    public static List<String> forkArguments(List<String> users, long rowBytes) {
        String most = "-Xmx" + (1 + Math.round((double) rowBytes / (1 << 30))) + "g";
        return Lists.concat(
                ACCESS, memory(users, "-XX:+UseG1GC", "-Xmn" + (YOUNG_BYTES >> 20) + "m", "-Xms1g", most), users);
    }

    /** Our collector and our heap, each unless the user names one: in these arguments, or in a variable that JVMs read. */
    public static List<String> memory(List<String> users, String collector, String... heap) {
        return Lists.concat(
                names(COLLECTOR, users) ? List.of() : List.of(collector), setsHeap(users) ? List.of() : List.of(heap));
    }

    public static boolean setsHeap(List<String> users) {
        return names(HEAP, users);
    }

    private static boolean names(Pattern flag, List<String> users) {
        Stream<String> variables = Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");
        return flag.matcher(users + variables.map(System::getenv).toList().toString())
                .find();
    }

    /** The properties of this JVM, which steer where its children find files and native libraries. */
    public static List<String> properties() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> argument.startsWith("-D"))
                .toList();
    }

    /** The flags that this JVM really runs with. */
    public static List<String> ownArguments() {
        return lasting(ManagementFactory.getRuntimeMXBean().getInputArguments());
    }

    /** Leaves out the flags that only name the files of one run. */
    public static List<String> lasting(List<String> arguments) {
        return arguments.stream()
                .filter(argument -> !argument.matches(
                                "-D(pagedyno\\.(tmp|terminal|classpath|guest\\.\\w+)=|(java\\.io|jna)\\.tmpdir).*|-XX:Compile(Command|rDirectives)File=.*")
                        && !QUIET_CRASH.contains(argument))
                .distinct()
                .toList();
    }
}
