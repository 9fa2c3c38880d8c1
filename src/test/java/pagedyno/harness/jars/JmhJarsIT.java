package pagedyno.harness.jars;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.cli.Jar;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;

/** Other people's JMH benchmarks as sides, and the tuning guide's recipes for them. */
@Tag("long")
class JmhJarsIT {
    private static final String BENCHMARK = """
            package acme;
            import org.openjdk.jmh.annotations.*;
            import org.openjdk.jmh.infra.Blackhole;
            @State(Scope.Thread)
            public class Work {
                @Param("1000") public int tokens;
                int calls;
                @Benchmark public double spin(Blackhole hole) throws Exception { Blackhole.consumeCPU(tokens); BODY return tokens; }
            }
            """;

    @TempDir
    Path folder;

    private void build(String name, String body, String jmh) throws IOException {
        Path source = Files.writeString(
                Files.createDirectories(folder.resolve(name)).resolve("Work.java"), BENCHMARK.replace("BODY", body));
        succeed("\"$0\"c -proc:full -cp \"$1\" -d \"$2\" \"$3\"", Jvms.java(), jmh, name, source.toString());
    }

    private Exec shell(String script, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of("bash", "-eo", "pipefail", "-c", script), Stream.of(arguments))
                        .toList());
        builder.environment()
                .put("GITHUB_STEP_SUMMARY", folder.resolve("summary.md").toString());
        return Exec.run(builder.directory(folder.toFile()));
    }

    private void succeed(String script, String... arguments) {
        Exec call = shell(script, arguments);
        assertThat(call.status()).as(call.output()).isZero();
    }

    /** Returns a class path with that release of JMH and its annotation processor. */
    private String jmh(String version) {
        succeed("""
                for artifact in org.openjdk.jmh:jmh-{core,generator-annprocess}:$0 net.sf.jopt-simple:jopt-simple:5.0.4 org.apache.commons:commons-math3:3.6.1; do
                  mvn -q dependency:copy -Dartifact=$artifact -DoutputDirectory=jmh -Dmdep.stripVersion
                done""", version);
        return "jmh/jmh-core.jar:jmh/jmh-generator-annprocess.jar:jmh/jopt-simple.jar:jmh/commons-math3.jar";
    }

    @Test
    void twiceTheWorkUnderAnOldJmhFailsTheGateAndASideThatDiesEndsTheRunInOneLine() throws IOException {
        String jmh = jmh("1.23");
        String compare = "compare old new --fail-unless-within 5 --out run --classpath " + jmh;
        build("old", "", jmh);
        build("new", "Blackhole.consumeCPU(tokens);", jmh);
        Exec call = new Jar(folder).run(compare + " --quick");
        assertThat(call.status()).as(call.output()).isEqualTo(3);
        assertThat(Json.read(folder.resolve("run")).rows().getFirst().speedup().value())
                .isLessThan(0.8);
        for (Map.Entry<String, String> death : Map.of(
                        "System.exit(0);",
                        "exited",
                        "Runtime.getRuntime().halt(134);",
                        "crashed",
                        "Thread.sleep(9_999_999);",
                        "hangs",
                        "throw new Exception(\"broken\");",
                        "broken")
                .entrySet()) {
            build("new", "if (++calls == 50_000) " + death.getKey(), jmh);
            Exec died = new Jar(folder).run(compare);
            assertThat(died.status()).as(died.output()).isEqualTo(1);
            assertThat(died.lastLine()).contains("new: Work.spin", death.getValue());
            assertThat(ProcessHandle.allProcesses())
                    .noneMatch(
                            process -> process.info().commandLine().orElse("").contains(folder.toString()));
        }
    }

    private static String fromTheGuide(String pattern) throws IOException {
        return Pattern.compile(pattern, Pattern.DOTALL)
                .matcher(Files.readString(Path.of("docs/tuning.md")))
                .results()
                .map(found -> found.group(1))
                .collect(joining("\n"));
    }

    @Test
    void theGuidesWorkflowJudgesAPullRequestInAScratchRepository() throws IOException {
        Path project = Path.of("src/test/resources/rle").toAbsolutePath();
        succeed("""
                # A build within the checkout would replace the classes that other tests are running.
                mkdir -p pagedyno/src && cp -r "$1"/{run.sh,pom.xml,scripts,.mvn} pagedyno && cp -r "$1/src/main" pagedyno/src
                mkdir -p "$1/.tools" && ln -s "$1/.tools" pagedyno/.tools
                cp -r "$0" new && cd new && git init -q && git add .
                commit() { git -c user.name=test -c user.email=test@example.com commit -qam "$1"; }
                commit base
                sed -i 's/return Rle.decode(in, out)/return Rle.decode(in, out) + Rle.decode(in, out)/' src/main/java/com/acme/RleBenchmark.java
                commit slower""", project.toString(), Path.of("").toAbsolutePath().toString());
        String commands = fromTheGuide("run: \\|\\n(.*?)\\n +- ");
        assertThat(commands).contains("worktree", "run.sh compare");
        Exec gate = shell(commands);
        assertThat(gate.status()).as(gate.output()).isEqualTo(3);
        assertThat(folder.resolve("summary.md")).content().contains("RleBenchmark.decode", "The gate fails");
    }

    @Test
    void theGuidesAdapterRunsFromAClassPathOfEachSide() throws IOException {
        Jar jar = new Jar(folder);
        jar.compile(Files.writeString(folder.resolve("DeflateCodec.java"), fromTheGuide("```java\\n(import.*?)```")));
        Run run = jar.result(
                "compare DeflateCodec DeflateCodec --a-classpath . --b-classpath . --op decompress --workload btree --max-seconds 15");
        assertThat(run.rows()).singleElement().matches(Row::wasCompared);
    }
}
