package pagedyno.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import pagedyno.result.Case;
import pagedyno.result.Failure;
import pagedyno.result.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs one case in one JMH fork. */
final class Forks {
    private Forks() {}

    static ChainedOptionsBuilder options(Case key, Path sample, Effort effort) {
        String method = Suites.named(key.suite()).refills(key) ? "refilledPass" : "pass";
        return new OptionsBuilder()
                .include(Pattern.quote(PassBenchmark.class.getName() + "." + method) + "$")
                .param("row", key.toString())
                .param("sample", String.valueOf(sample.getFileName()))
                .forks(1)
                .jvmArgs(Jvms.forkArguments().toArray(String[]::new))
                // The first holds the set-up, which waits for the JIT; the second warms JMH's own loop.
                .warmupIterations(2)
                .warmupTime(TimeValue.milliseconds(50))
                .measurementIterations(effort.iterations)
                .measurementTime(TimeValue.milliseconds(effort.iterationMillis))
                .shouldFailOnError(true);
    }

    static RunResult run(Case key, ChainedOptionsBuilder options) {
        PrintStream silence = new PrintStream(OutputStream.nullOutputStream());
        try {
            return new Runner(options.build(), OutputFormatFactory.createFormatInstance(silence, VerboseMode.SILENT))
                    .runSingle();
        } catch (RunnerException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            Throwable inFork = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
            throw new Failure("the fork for " + key + " failed: " + Failure.rootCause(inFork));
        }
    }

    /** Returns JMH's own JSON, without the paths of this machine. */
    static String json(List<RunResult> results) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(ResultFormatType.JSON, new PrintStream(bytes, true, UTF_8))
                .writeOut(results);
        JsonNode forks = Json.MAPPER.readTree(bytes.toByteArray());
        for (JsonNode fork : forks) {
            ((ObjectNode) fork).put("jvm", "java").putPOJO("jvmArgs", Jvms.FORK_ARGUMENTS);
        }
        return Json.MAPPER.writeValueAsString(forks) + "\n";
    }
}
