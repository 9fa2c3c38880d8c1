package pagedyno.postgres.live;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.ProcessCpu;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.wal.Compression;
import pagedyno.peer.SharedCodec;
import pagedyno.peer.binding.Bundled;

/** A codec that no server has, put in the place of liblz4 for the servers of one workspace. */
final class ForeignCodec {
    static final String VIA = "via";
    static final String SOCKET = "socket";

    private final Map<String, String> variables = new TreeMap<>();
    private final Implementation<BlockCodec> codec;
    private final Path notes;
    private @Nullable Process helper;
    private @Nullable BufferedReader helperSays;

    ForeignCodec(Implementation<BlockCodec> codec, Workspace workspace) {
        this.codec = codec;
        notes = workspace.sockets();
        Path preload = workspace.adopt(Bundled.unpack(Bundled.PRELOAD));
        // The loader splits this variable at spaces and colons. A server stays in the sockets' folder until it is
        // loaded.
        variables.put("LD_PRELOAD", "./" + preload.getFileName());
        variables.put("PAGEDYNO_NOTES", notes.toString());
        SharedCodec shared = inC(codec).orElse(null);
        if (shared == null) {
            startHelper(workspace, Path.of(preload.toString().replaceFirst("-[^/]*$", ".sock")));
            return;
        }
        UnaryOperator<String> readable = name -> name.matches("/(?!(usr/)?lib).*")
                ? workspace.adopt(Path.of(name)).toString()
                : name;
        List<String> libraries = shared.libraries().stream().map(readable).toList();
        variables.put("PAGEDYNO_API", shared.api());
        variables.put("PAGEDYNO_LIBRARY", libraries.getFirst());
        variables.put("PAGEDYNO_SECOND", libraries.getLast());
        variables.put("PAGEDYNO_LEVEL", String.valueOf(shared.level()));
    }

    private static Optional<SharedCodec> inC(Implementation<BlockCodec> codec) {
        return codec.trait(CodecCatalogue.InC.class).map(trait -> trait.codec().get());
    }

    static String via(Implementation<BlockCodec> codec) {
        return codec.trait(CodecCatalogue.InC.class).isPresent() ? "preload" : SOCKET;
    }

    static Optional<String> lack(Implementation<BlockCodec> codec, Build build) {
        if (!Exec.run(new ProcessBuilder("ldd", build.program("postgres")))
                        .output()
                        .contains("liblz4.so")
                || !Compression.LZ4.existsIn(build.major())) {
            return Optional.of("PostgreSQL " + build.version() + " calls no shared liblz4 for its WAL");
        }
        try {
            var _ = Bundled.unpack(Bundled.PRELOAD);
            inC(codec).ifPresent(SharedCodec::checkLoads);
            return via(codec).equals(SOCKET) ? Optional.ofNullable(codec.probe().problem()) : Optional.empty();
        } catch (LinkageError | IllegalArgumentException e) {
            return Optional.of(Failure.rootCause(e));
        }
    }

    private void startHelper(Workspace workspace, Path socket) {
        variables.putAll(Map.of("PAGEDYNO_API", SOCKET, "PAGEDYNO_LIBRARY", socket.toString()));
        List<String> command = Lists.concat(
                List.of(Jvms.java()), Jvms.properties(), Jvms.QUIET_CRASH, Jvms.forkArguments(List.of(), 0));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), CodecHelper.class.getName()));
        command.addAll(List.of(socket.toString(), codec.name()));
        helper = workspace.start(
                new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD), Process::destroyForcibly);
        helperSays = helper.inputReader();
        String last = "";
        for (Iterator<String> lines = helperSays.lines().iterator();
                !last.equals(CodecHelper.READY) && lines.hasNext(); ) {
            last = lines.next();
        }
        if (!last.equals(CodecHelper.READY)) {
            throw new Failure("its helper died: " + last);
        }
    }

    /** Runs a workload, crashes the server, and proves that recovery through the codec restores every table. */
    Trial run(Cluster cluster, Map<String, String> settings, Function<Server, Trial> workload) {
        Stream.of("compressed", "decompressed", "failed")
                .forEach(name -> notes.resolve(name).toFile().delete());
        try {
            Trial trial;
            String content;
            try (Server server = cluster.start(settings, variables)) {
                refuseLz4Toast(server);
                double before = helperCpu();
                trial = workload.apply(server);
                if (helper != null) {
                    double helped = helperCpu() - before;
                    trial.with(LiveMetric.HELPER_CPU_SECONDS, helped)
                            .with(LiveMetric.SERVER_CPU_SECONDS, trial.figure(LiveMetric.SERVER_CPU_SECONDS) + helped);
                }
                content = content(server);
                // A commit that waits makes the crash lose nothing, whatever the workload's own commits do.
                var _ = server.sql("SET synchronous_commit = on", "SELECT pg_logical_emit_message(true, '', '')");
            }
            checkHelper();
            try (Server server = cluster.start(settings, variables)) {
                trial.with(
                        LiveMetric.RECOVERY_SECONDS,
                        server.awaitLog("ready to accept connections") - server.awaitLog("starting PostgreSQL"));
                if (!Files.exists(
                        notes.resolve(codec.has(Implementation.Origin.BASELINE) ? "compressed" : "decompressed"))) {
                    throw new Failure("the recovery read no image through it, and so proves nothing");
                }
                if (!content(server).equals(content)) {
                    throw new Failure("the tables' content after the crash differs from that before it");
                }
            }
            return trial.with(LiveMetric.RECOVERED, 1);
        } catch (Failure e) {
            checkHelper();
            throw e;
        }
    }

    private double helperCpu() {
        return helper == null ? 0 : ProcessCpu.ofFamily(helper.toHandle());
    }

    private void checkHelper() {
        if (helper != null && (!helper.isAlive() || Files.exists(notes.resolve("failed")))) {
            // Through the handle, which leaves the pipe open for its last words.
            helper.toHandle().destroyForcibly();
            Optional<String> last = requireNonNull(helperSays).lines().reduce((_, later) -> later);
            throw new Failure(
                    "its helper died or did not answer" + last.map(": "::concat).orElse(""));
        }
    }

    private static void refuseLz4Toast(Server server) {
        if (server.sql(
                        "SELECT current_setting('default_toast_compression') = 'lz4' OR EXISTS (SELECT FROM pg_attribute WHERE attcompression = 'l')")
                .equals("t")) {
            throw new Failure("it takes the place of liblz4, so no column may be compressed with lz4");
        }
    }

    /** A count and a sum of hashes for each table that a crash should not empty. */
    private static String content(Server server) {
        return server.sql(server.sql("""
                SELECT string_agg(format('SELECT count(*), sum(hashtextextended((t.*)::text, 0)::numeric) FROM ONLY %s t', oid::regclass), ' UNION ALL ' ORDER BY oid)
                FROM pg_class WHERE relkind = 'r' AND relpersistence = 'p' AND oid >= 16384
                """)).lines().sorted().collect(joining("\n"));
    }
}
