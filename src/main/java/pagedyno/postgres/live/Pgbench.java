package pagedyno.postgres.live;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Quantile;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;

/** Drives a server with pgbench. */
final class Pgbench {
    static final int ACCOUNTS_PER_SCALE = 100_000;
    static final long BYTES_PER_SCALE = 16 << 20;

    /** A transaction can log an image of a heap page and of an index page. */
    static final long WAL_PER_TRANSACTION = 18_000;

    private Pgbench() {}

    static Parameter scale(String value) {
        return Parameter.number("scale", "pgbench's scale: 100,000 accounts each", 1, 20_000, Choice.firstOf(value));
    }

    static Parameter transactions(String value) {
        return Parameter.number("transactions", "in a run, over all clients", 1, 10_000_000, Choice.firstOf(value));
    }

    static Parameter clients(String... values) {
        return Parameter.number("clients", "connections at once", 1, 96, Choice.of(Choice.Level.QUICK, values));
    }

    /** The base cluster, its copy, and the WAL of loading and of a run. */
    static long diskBytes(Case variant) {
        return 3L * variant.number("scale") * BYTES_PER_SCALE + variant.number("transactions") * WAL_PER_TRANSACTION;
    }

    static void initialize(Server server, String... options) {
        var _ = server.client("pgbench", List.of(options), "--initialize", "--quiet");
    }

    /** Takes a checkpoint, and runs seeded transactions. Times come from pgbench's log of each one. */
    static Trial run(Server server, int clients, int transactions, List<String> options) {
        Path folder = server.cluster().folder();
        var _ = server.sql("CHECKPOINT");
        long lsn = server.lsn();
        double cpu = server.cpuSeconds();
        var _ = server.client(
                "pgbench",
                options,
                "--no-vacuum",
                "--protocol=prepared",
                "--random-seed=2014",
                "--client=" + clients,
                "--jobs=" + Math.min(clients, Runtime.getRuntime().availableProcessors()),
                "--transactions=" + Math.ceilDiv(transactions, clients),
                "--log",
                "--log-prefix=" + folder.resolve("latencies"));
        double cpuSeconds = server.cpuSeconds() - cpu;
        Log log = new Log();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "latencies.*")) {
            for (Path file : files) {
                try (Stream<String> lines = Files.lines(file)) {
                    lines.forEach(log::add);
                }
            }
        } catch (IOException e) {
            throw Failure.of(folder, e);
        }
        double[] millis = log.millis.build().toArray();
        double seconds = (double) (log.lastEnd - log.firstStart) / 1e6;
        return Trial.of(millis.length, seconds, cpuSeconds, server.lsn() - lsn)
                .with(LiveMetric.LATENCY_MILLIS, Arrays.stream(millis).average().orElseThrow())
                .with(LiveMetric.P99_LATENCY_MILLIS, Quantile.withDefaults().evaluate(millis, 0.99));
    }

    /** A line is: client, number, latency in microseconds, script, and the end in seconds and microseconds. */
    private static final class Log {
        final DoubleStream.Builder millis = DoubleStream.builder();
        long firstStart = Long.MAX_VALUE;
        long lastEnd;

        void add(String line) {
            String[] fields = line.split(" ", -1);
            if (!Character.isDigit(fields[2].charAt(0))) {
                throw new Failure("a transaction still ended with a " + fields[2] + " failure after all its tries");
            }
            long micros = Long.parseLong(fields[2]);
            long end = Long.parseLong(fields[4]) * 1_000_000 + Long.parseLong(fields[5]);
            millis.add((double) micros / 1e3);
            firstStart = Math.min(firstStart, end - micros);
            lastEnd = Math.max(lastEnd, end);
        }
    }
}
