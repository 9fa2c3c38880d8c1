package pagedyno.cli;

import static java.util.stream.Collectors.joining;

import java.io.Console;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Failure;
import pagedyno.postgres.ConnectionText;

/** The command line of the JVM in which {@link Main} runs. */
final class CommandJvm {
    private CommandJvm() {}

    /** {@code scratch} becomes its temporary folder. A password among the arguments goes into its environment. */
    @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null again.
    static ProcessBuilder of(List<String> arguments, Path scratch) {
        arguments.forEach(CommandJvm::checkLegible);
        Console console = System.console();
        ProcessBuilder builder = new ProcessBuilder();
        List<String> command = new ArrayList<>(List.of(Jvms.java()));
        command.addAll(Jvms.ACCESS);
        command.addAll(Jvms.QUIET_CRASH);
        // This JVM looks at the user's classes, which it could not otherwise read. It runs none under other flags.
        if (arguments.stream().anyMatch(word -> word.matches("(--(\\w-)?jvm-arg=)?--enable-preview"))) {
            command.add("--enable-preview");
        }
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
                Stream.concat(Stream.of(System.getProperty("java.class.path")), values(arguments, "--classpath"))
                        .collect(joining(File.pathSeparator))));
        // A side's classes stay off the class path, from where the other side's forks would inherit them.
        if (values(arguments, "--[ab]-classpath").findAny().isPresent()) {
            command.add("-D" + Jvms.USERS_CLASSPATH + "="
                    + values(arguments, "--([ab]-)?classpath").collect(joining(File.pathSeparator)));
        }
        command.add("pagedyno.cli.Main");
        command.addAll(ConnectionText.hide(arguments, builder.environment()));
        return builder.command(command);
    }

    /** The JVM has replaced what it could not decode, so such a name would reach no file, or the wrong one. */
    private static void checkLegible(String argument) {
        if (argument.contains("\uFFFD") && !argument.contains("password") && !argument.contains("://")) {
            throw new Failure(
                    argument + ": the name is not in this locale's encoding, " + System.getProperty("native.encoding")
                            + "; set LC_ALL=C.UTF-8, or name the folder above it or a link to it");
        }
    }

    private static Stream<String> values(List<String> arguments, String flagPattern) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).matches(flagPattern + "=.*")) {
                values.add(arguments.get(i).split("=", 2)[1]);
            } else if (i > 0 && arguments.get(i - 1).matches(flagPattern)) {
                values.add(arguments.get(i));
            }
        }
        return values.stream();
    }
}
