package pagedyno.postgres.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.TempFolders;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** Private temporary folders, and the programs that run in them. Closing it, or Ctrl-C, leaves neither behind. */
public final class Workspace implements AutoCloseable {
    /** PostgreSQL refuses to run as root. */
    private static final String UNPRIVILEGED = "nobody";

    /** The kernel ends each program once this JVM is gone, even after kill -9. A server takes SIGQUIT for a crash. */
    private static final List<String> ENDS_WITH_US = List.of("setpriv", "--pdeathsig=QUIT");

    private final boolean asRoot = TempFolders.userId() == 0;
    private final List<Path> folders = new ArrayList<>();
    private final Map<Process, Runnable> running = new HashMap<>();
    private final List<String> asOwner;
    private final Path data;

    /** Apart from the data, since a socket's path has at most 107 bytes. */
    private final Path sockets;

    private boolean closed;

    public Workspace(Path parent) {
        asOwner = new ArrayList<>(ENDS_WITH_US);
        if (asRoot) {
            String group =
                    Exec.run(new ProcessBuilder("id", "-g", UNPRIVILEGED)).output();
            asOwner.addAll(List.of("--clear-groups", "--reuid=" + UNPRIVILEGED, "--regid=" + group));
        }
        Jvms.beforeExit(this::close);
        try {
            sockets = folderIn(TempFolders.plainlyNamed(Jvms.sharedTemp()));
            data = folderIn(parent);
            checkReaches(data, parent);
        } catch (Failure e) {
            close();
            throw e;
        }
    }

    private synchronized Path folderIn(Path parent) {
        try {
            Path folder = TempFolders.create(parent, "pagedyno-live-");
            folders.add(folder);
            if (asRoot) {
                Files.setOwner(
                        folder,
                        folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED));
            }
            return folder;
        } catch (IOException e) {
            throw Failure.of(parent, e);
        }
    }

    void checkReaches(Path folder, Path named) {
        Exec test = Exec.run(builder(List.of("test", "-x", folder.toString())));
        if (!test.succeeded()) {
            throw new Failure(
                    test.output().isEmpty()
                            ? named + ": the user " + UNPRIVILEGED
                                    + ", who runs the server in place of root, may not enter it"
                            : "cannot run the server through util-linux's setpriv: " + test.lastLine());
        }
    }

    public Path data() {
        return data;
    }

    /** Copies a file to where the server's user can read it, and returns the copy. */
    Path adopt(Path file) {
        return adopt(file, bytes -> bytes);
    }

    Path adopt(Path file, UnaryOperator<byte[]> content) {
        try {
            Path copy = Files.write(
                    Files.createTempFile(sockets, "", "-" + file.getFileName()),
                    content.apply(Files.readAllBytes(file)));
            return Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("r-xr-xr-x"));
        } catch (IOException e) {
            throw Failure.of(file, e);
        }
    }

    Path sockets() {
        return sockets;
    }

    /** The caller's PG variables could point a client at another server, so none passes. */
    ProcessBuilder builder(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(Lists.concat(asOwner, command))
                .directory(sockets.toFile())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment()
                .putAll(Map.of(
                        "LC_ALL", "C", "HOME", sockets.toString(), "PGHOST", sockets.toString(), "PGUSER", "postgres"));
        return builder;
    }

    /** {@code stop} asks the process to end at once. */
    synchronized Process start(ProcessBuilder builder, Consumer<Process> stop) {
        if (closed) {
            throw new Failure("interrupted");
        }
        try {
            Process process = builder.start();
            running.keySet().removeIf(earlier -> !earlier.isAlive());
            running.put(process, () -> stop.accept(process));
            return process;
        } catch (IOException e) {
            throw new Failure(Failure.reason(e));
        }
    }

    /** Runs a program to its end, and returns its output. */
    public String run(String... command) {
        return outputOf(command[0], attempt(List.of(command)));
    }

    /** Runs a client as the caller, who alone may be able to read that folder. */
    String runIn(Path folder, String... command) {
        ProcessBuilder builder = builder(List.of()).directory(folder.toFile());
        builder.command(Lists.concat(ENDS_WITH_US, List.of(command)));
        return outputOf(command[0], Exec.finish(start(builder, Process::destroy)));
    }

    private static String outputOf(String program, Exec result) {
        if (!result.succeeded()) {
            throw new Failure(Path.of(program).getFileName() + " failed: " + reason(result.output()));
        }
        return result.output();
    }

    Exec attempt(List<String> command) {
        return Exec.finish(start(builder(command), Process::destroy));
    }

    /** Picks the line of some output that says what went wrong. */
    static String reason(String output) {
        return output.lines()
                .filter(line -> line.matches(".*(FATAL|PANIC|ERROR|error|fatal):.*"))
                .findFirst()
                .orElse(output.strip().substring(output.strip().lastIndexOf('\n') + 1))
                .replaceFirst(".*?(?=FATAL|PANIC)", "");
    }

    @Override
    public synchronized void close() {
        closed = true;
        running.forEach((process, stop) -> {
            List<ProcessHandle> children = process.descendants().toList();
            if (process.isAlive()) {
                stop.run();
            }
            var _ = Exec.await(process.onExit(), Duration.ofSeconds(7));
            process.destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        });
        running.clear();
        folders.forEach(TempFolders::remove);
    }
}
