package pagedyno.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.PageInput;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Selection;
import picocli.CommandLine.Option;

/** Which work is measured, and on what data. */
final class RowOptions {
    @Option(names = "--op", split = ",", paramLabel = "OP", description = "Operations, or all.")
    List<String> ops = new ArrayList<>();

    @Option(names = "--workload", split = ",", paramLabel = "NAME", description = "Workloads, or all.")
    List<String> workloads = new ArrayList<>();

    @Option(
            names = "--param",
            paramLabel = "NAME=V1,V2",
            description = "Set a parameter, or run with each of several values; repeatable.")
    List<String> params = new ArrayList<>();

    @Option(
            names = "--input",
            paramLabel = "PATH",
            description = "Your files or folders in place of the built-in data; repeatable.")
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--no-unpack",
            description = "For codec and chunk: take archives and compressed files as the bytes that they are.")
    boolean leavesPacked;

    /** The launcher has already put these on the class path. */
    @Option(
            names = "--classpath",
            split = ":",
            paramLabel = "PATH",
            description =
                    "Jars or folders with your own BlockCodec, DeltaCodec or Chunker, or what a thin JMH jar needs.")
    List<Path> classpath = new ArrayList<>();

    static List<Path> existing(List<Path> classpath) {
        for (Path entry : classpath) {
            if (!entry.endsWith("*") && !Files.exists(entry)) {
                throw new Failure(entry + ": no such file or folder");
            }
        }
        return classpath;
    }

    Selection selection(List<String> impls, @Nullable String peer) {
        var _ = existing(classpath);
        Map<String, List<String>> values = parse(params);
        if (leavesPacked) {
            if (inputs.isEmpty()) {
                throw Failure.usage("--no-unpack needs --input PATH");
            }
            values.put(PageInput.UNPACK.name(), List.of("no"));
        }
        return new Selection(impls, ops, workloads, values, inputs, peer);
    }

    static Map<String, List<String>> parse(List<String> params) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String param : params) {
            String[] pair = param.split("=", 2);
            if (pair.length < 2) {
                throw Failure.usage("--param takes NAME=VALUE, not '" + param + "'");
            }
            values.computeIfAbsent(pair[0], _ -> new ArrayList<>()).addAll(List.of(pair[1].split(",", -1)));
        }
        return values;
    }
}
