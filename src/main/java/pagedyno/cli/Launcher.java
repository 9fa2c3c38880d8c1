package pagedyno.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Console;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import pagedyno.host.ConnectionText;
import pagedyno.host.Jvms;
import pagedyno.host.Progress;
import pagedyno.host.TempFolders;
import pagedyno.host.Whereabouts;
import pagedyno.result.Failure;

/**
 * The jar's entry point. A manifest cannot add the Vector API or bound the heap, so the command runs in a second JVM.
 * This one hides that JVM's incubator warning, and cleans up after it however it ends.
 */
public final class Launcher {
    private static final String WARNING = "WARNING: Using incubator modules: jdk.incubator.vector\n";

    /** The statuses after SIGHUP, SIGINT, SIGKILL and SIGTERM. */
    private static final Set<Integer> ENDED_BY_THE_USER = Set.of(129, 130, 137, 143);

    /** Ten times the usual counts, so that C2 takes the reader's loops and leaves the start-up and the report alone. */
    private static final List<String> LATE_COMPILER = List.of(
            "-XX:Tier4InvocationThreshold=50000",
            "-XX:Tier4MinInvocationThreshold=6000",
            "-XX:Tier4CompileThreshold=150000",
            "-XX:Tier4BackEdgeThreshold=400000");

    private Launcher() {}

    public static void main(String[] arguments) throws InterruptedException {
        try {
            Path scratch = TempFolders.create(Jvms.scratch(), "pagedyno-run-");
            AtomicReference<@Nullable Process> running = new AtomicReference<>();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(running.get(), scratch)));
            ProcessBuilder builder = new ProcessBuilder();
            Process child = builder.command(
                            command(ConnectionText.hide(legible(arguments), builder.environment()), scratch))
                    .inheritIO()
                    .redirectError(ProcessBuilder.Redirect.PIPE)
                    .start();
            running.set(child);
            byte[] chunk = new byte[8192];
            for (int length; (length = child.getErrorStream().read(chunk)) > 0; System.err.flush()) {
                System.err.writeBytes(new String(chunk, 0, length, ISO_8859_1)
                        .replace(WARNING, "")
                        .getBytes(ISO_8859_1));
            }
            int status = child.waitFor();
            // After Ctrl-C the child is gone too, wherever it was, and that is no news.
            Optional<String> crash = Whereabouts.crashIn(scratch).filter(_ -> !ENDED_BY_THE_USER.contains(status));
            crash.ifPresent(line -> System.err.println("pagedyno: " + line));
            System.exit(crash.isPresent() ? 1 : status);
        } catch (IOException e) {
            System.err.println("pagedyno: cannot start in " + Jvms.scratch() + ": " + Failure.reason(e));
            System.exit(1);
        } catch (Failure e) {
            System.err.println("pagedyno: " + e.getMessage());
            System.exit(e.exitStatus());
        }
    }

    /** The JVM has replaced what it could not decode, so such a name would reach no file, or the wrong one. */
    private static List<String> legible(String[] arguments) {
        for (String argument : arguments) {
            if (argument.contains("\uFFFD") && !argument.contains("password") && !argument.contains("://")) {
                throw new Failure(argument + ": the name is not in this locale's encoding, "
                        + System.getProperty("native.encoding")
                        + "; set LC_ALL=C.UTF-8, or name the folder above it or a link to it");
            }
        }
        return List.of(arguments);
    }

    @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null again.
    private static List<String> command(List<String> arguments, Path scratch) {
        Console console = System.console();
        List<String> command = new ArrayList<>(List.of(Jvms.java()));
        command.addAll(Jvms.ACCESS);
        if (arguments.indexOf("wal") == 0 && Collections.indexOfSubList(arguments, List.of("--impl", "none")) > 0) {
            // No codec of ours will run, and with an incubating module the JVM starts without its shared archive.
            command.remove(Jvms.VECTORS);
            command.addAll(classCache());
            command.addAll(LATE_COMPILER);
        }
        command.addAll(Jvms.QUIET_CRASH);
        command.addAll(Jvms.memory(List.of(), "-XX:+UseSerialGC", "-Xmx500m"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(argument -> argument.matches("-(D|Xmx).*"))
                .forEach(command::add);
        command.addAll(List.of(
                "-D" + Progress.TERMINAL + "=" + (console != null && console.isTerminal()),
                "-D" + Jvms.SHARED_TEMP + "=" + Jvms.scratch().toAbsolutePath(),
                "-Djava.io.tmpdir=" + scratch.toAbsolutePath(),
                // JNA would unpack into the home folder, which is "?" for a user without a passwd entry.
                "-Djna.tmpdir=" + scratch.toAbsolutePath(),
                "-cp",
                classpath(arguments),
                "pagedyno.cli.Main"));
        command.addAll(arguments);
        return command;
    }

    /** Uses the cache that {@code run.sh} keeps beside the jar, or makes it. One that does not fit costs only its speed. */
    private static List<String> classCache() {
        String training = System.getProperty("pagedyno.train");
        String cache = System.getProperty("java.class.path") + ".aot";
        if (training != null) {
            return List.of("-XX:AOTCacheOutput=" + training);
        }
        return new File(cache).isFile() ? List.of("-XX:AOTCache=" + cache, "-Xlog:aot=off,cds=off") : List.of();
    }

    /** Ours, then what {@code --classpath} adds, from where every fork inherits it. */
    private static String classpath(List<String> arguments) {
        StringJoiner classpath = new StringJoiner(File.pathSeparator).add(System.getProperty("java.class.path"));
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).startsWith("--classpath=")) {
                classpath.add(arguments.get(i).substring("--classpath=".length()));
            } else if (i > 0 && arguments.get(i - 1).equals("--classpath")) {
                classpath.add(arguments.get(i));
            }
        }
        return classpath.toString();
    }

    private static void cleanUp(@Nullable Process child, Path scratch) {
        if (child != null) {
            // Through the handle, which leaves the pipe open for the child's last words.
            child.toHandle().destroy();
            child.onExit().completeOnTimeout(child, 20, TimeUnit.SECONDS).join();
            Jvms.cleanUp();
        }
        TempFolders.remove(scratch);
    }
}
