package pagedyno.postgres.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.ProcessCpu;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.WholeFiles;

/** A running server. It listens only on a socket in a folder that its owner alone can enter. */
public final class Server implements AutoCloseable {
    /** A port only names the socket's file. */
    static final int PRIMARY_PORT = 5432;

    /** Settings that would open the server to others, point it at other files, or hide its log. */
    public static final Pattern RESERVED = Pattern.compile(
            "listen_addresses|port|unix_socket_.*|data_directory|(config|hba|ident|external_pid)_file"
                    + "|primary_conninfo|log_destination|logging_collector|log_line_prefix|log_min_messages|lc_messages");

    private static final Duration PATIENCE = Duration.ofMinutes(30);

    private final Cluster cluster;
    private final int port;
    private final Path log;
    private final Process postmaster;

    Server(Cluster cluster, int port, Map<String, String> settings, Map<String, String> variables) {
        this.cluster = cluster;
        this.port = port;
        Workspace workspace = cluster.workspace();
        log = workspace.data().resolve(port + ".log");
        Map<String, String> all = new LinkedHashMap<>(settings);
        all.putAll(Map.of(
                "listen_addresses", "",
                "port", String.valueOf(port),
                "unix_socket_directories", '"' + workspace.sockets().toString().replace("\"", "\"\"") + '"',
                "unix_socket_permissions", "0700",
                "log_line_prefix", "%n "));
        List<String> command = new ArrayList<>(List.of("env"));
        variables.forEach((name, value) -> command.add(name + "=" + value));
        // By way of a shell, or env would take a program whose path holds "=" for a variable.
        command.addAll(List.of("sh", "-c", "exec \"$@\"", "sh"));
        command.addAll(cluster.command(List.of(), all));
        postmaster = workspace.start(workspace.builder(command).redirectOutput(log.toFile()), _ -> signal("immediate"));
        var _ = awaitLog("ready to accept");
    }

    public Cluster cluster() {
        return cluster;
    }

    /** Runs each command in a transaction of its own, and returns the bare rows. */
    public String sql(String... commands) {
        List<String> words = Arrays.stream(commands)
                .flatMap(command -> Stream.of("-c", command))
                .toList();
        return client("psql", words, "-XqAt", "-v", "ON_ERROR_STOP=1");
    }

    long number(String query) {
        return Long.parseLong(sql(query));
    }

    /** The position at which the next record goes. */
    public long lsn() {
        return number("SELECT pg_current_wal_insert_lsn() - '0/0'");
    }

    /** Runs a script, which may hold psql's own commands. */
    public void script(String text) {
        var _ = client("psql", List.of("-f", scriptFile(text)), "-Xq", "-v", "ON_ERROR_STOP=1");
    }

    String scriptFile(String text) {
        Path file = cluster.workspace().data().resolve("script.sql");
        WholeFiles.write(file, text);
        // Whatever root's umask is, the folder keeps others out.
        var _ = file.toFile().setReadable(true, false);
        return file.toString();
    }

    String client(String program, List<String> arguments, String... more) {
        String path = (program.equals("pgbench") ? cluster.driver() : cluster.build()).program(program);
        return cluster.workspace()
                .run(Lists.concat(List.of(path, "-p", String.valueOf(port)), List.of(more), arguments)
                        .toArray(String[]::new));
    }

    public void awaitTrue(String query) {
        await(query, () -> sql(query).equals("t"));
    }

    /** Returns when a message was logged, in seconds since 1970 and to the millisecond. */
    double awaitLog(String message) {
        await("'" + message + "' in its log", () -> logged().contains(message));
        String line = logged().lines()
                .filter(text -> text.contains(message))
                .findFirst()
                .orElseThrow();
        return Double.parseDouble(line.substring(0, line.indexOf(' ')));
    }

    private void await(String what, BooleanSupplier done) {
        for (Instant giveUp = Instant.now().plus(PATIENCE); !done.getAsBoolean(); LockSupport.parkNanos(20_000_000)) {
            if (!postmaster.isAlive()) {
                throw new Failure(
                        "PostgreSQL " + cluster.build().version() + " stopped: " + Workspace.reason(logged()));
            }
            if (Instant.now().isAfter(giveUp)) {
                throw new Failure("waited " + PATIENCE.toMinutes() + " minutes for the server to show " + what);
            }
        }
    }

    private String logged() {
        try {
            return Files.readString(log, ISO_8859_1);
        } catch (IOException e) {
            throw Failure.of(log, e);
        }
    }

    double cpuSeconds() {
        return ProcessCpu.ofFamily(postmaster.toHandle());
    }

    /** Shuts down with a checkpoint, and after sending all WAL to a standby. */
    public void stop() {
        signal("fast");
        postmaster.onExit().join();
    }

    private void signal(String mode) {
        List<String> command = List.of(
                cluster.build().program("pg_ctl"),
                "stop",
                "-W",
                "-m",
                mode,
                "-D",
                cluster.folder().toString());
        var _ = Exec.run(cluster.workspace().builder(command));
    }

    /** Ends the server without a checkpoint, as a crash would. */
    @Override
    public void close() {
        if (postmaster.isAlive()) {
            signal("immediate");
            var _ = Exec.await(postmaster.onExit(), Duration.ofSeconds(30));
            postmaster.destroyForcibly();
        }
    }
}
