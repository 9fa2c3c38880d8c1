package pagedyno.harness.jars;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.cli.Jar;
import pagedyno.harness.compare.CompareMetric;
import pagedyno.harness.compare.ComparedSides;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.JarFigures;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Verdict;
import tools.jackson.databind.JsonNode;

/** Other people's JMH benchmarks as sides, and the tuning guide's recipes for them. */
@Tag("long")
class JmhJarsIT {
    private static final String BRIEFLY = "--warmup 0.5 --measure 0.5 ";

    @TempDir
    Path folder;

    private void assertNothingIsLeft() {
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(process -> process.info().commandLine().orElse("").contains(folder.toString()));
    }

    @Test
    void underAnOldJmhEachBrokenRowGetsItsCauseAndTheOthersGoOn() throws IOException {
        Benchmarks project = new Benchmarks(folder).withJmh("1.23");
        project.build("""
                @State(Scope.Thread) public class Work {
                    static class Native { static final int V = Integer.parseInt("no library"); }
                    int calls;
                    @TearDown public void stop() throws Exception { new java.io.File("torn-down").createNewFile(); }
                    boolean dies() {
                OLD     return false;
                NEW     return ++calls == 5000;
                    }
                    @Benchmark public void exits() { if (dies()) System.exit(0); }
                    @Benchmark public void halts() { if (dies()) Runtime.getRuntime().halt(134); }
                    @Benchmark public void hangs() throws Exception { if (dies()) Thread.sleep(9_999_999); }
                    @Benchmark public int loads() { return dies() ? Native.V : 0; }
                OLD @Benchmark public void slower() { Blackhole.consumeCPU(1000); }
                NEW @Benchmark public void slower() { Blackhole.consumeCPU(3000); }
                }""");
        Exec call = project.compare(BRIEFLY + "--fail-unless-within 5 --quick");
        assertThat(call.status()).as(call.output()).isEqualTo(3);
        List<Row> rows = project.stored().rows();
        assertThat(rows.subList(0, 4))
                .extracting(Row::notCompared)
                .satisfiesExactly(
                        cause -> assertThat(cause).contains("new: its JVM exited"),
                        cause -> assertThat(cause).contains("new: it crashed"),
                        cause -> assertThat(cause).contains("new: it hangs"),
                        cause -> assertThat(cause).contains("NumberFormatException", "no library", "Work.java:"));
        assertThat(rows.getLast().speedup().value()).isLessThan(0.7);
        assertThat(folder.resolve("run/logs/Work.loads.log")).content().contains("ExceptionInInitializerError");
        assertThat(folder.resolve("torn-down")).exists();
        assertNothingIsLeft();
    }

    @Test
    void aRunStoresWhatJmhWouldAndWhatEachSideRanWith() throws IOException {
        Benchmarks project = new Benchmarks(folder).withJmh("1.37");
        project.build("""
                @State(Scope.Thread) @Fork(jvmArgsAppend = "-Dwords=two words") @BenchmarkMode(Mode.AverageTime)
                @Warmup(iterations = 2, time = 300, timeUnit = TimeUnit.MILLISECONDS)
                @Measurement(iterations = 2, time = 300, timeUnit = TimeUnit.MILLISECONDS)
                public class Work {
                    @AuxCounters(AuxCounters.Type.EVENTS) @State(Scope.Thread) public static class Seen { public long extra; }
                    @Param("a,b") public String key;
                    @Benchmark public byte[] copy() { Blackhole.consumeCPU(10_000); return new byte[1000 + Integer.getInteger("extra", 0)]; }
                    @Benchmark public void count(Seen seen) { seen.extra = Integer.getInteger("extra", 0); }
                NEW @Benchmark public void added() {}
                }""");
        assertThat(project.compare("--list --exclude count").output())
                .contains("Work.added key=a,b\nWork.copy key=a,b\n", "2 rows");
        Exec call = project.compare(
                "--a-jvm-arg=-Dextra=8 --b-jvm-arg=-Dextra=1032 --fail-if-allocates-more 1000 --max-seconds 8 --format csv");
        assertThat(call.status()).as(call.output()).isEqualTo(3);
        Run run = project.stored();
        Row copy = run.rows().get(1);
        double byJmh = project.plainJmh("new", "copy -f 1 -jvmArgs -Dextra=1032 -prof gc")
                .at("/0/secondaryMetrics/gc.alloc.rate.norm/score")
                .asDouble();
        assertThat(copy.metric(CompareMetric.ALLOCATED_BYTES_PER_OP_B)).isCloseTo(byJmh, withinPercentage(1));
        assertThat(copy.jmh().forkArgumentsA())
                .contains("-Dwords=two words", "-Dextra=8")
                .doesNotContain("-Dextra=1032");
        assertThat(run.rows().getLast().jmh().counters())
                .containsEntry("extra", new JarFigures.Counter(16.0, 2064.0, "#"));
        assertThat(run.rows().getFirst().verdict()).isEqualTo(Verdict.NEW);
        JsonNode stored = Json.MAPPER.readTree(folder.resolve("run/jmh-b.json")).get(0);
        assertThat(stored.at("/primaryMetric/scoreUnit").asString()).isEqualTo("s/op");
        assertThat(stored.at("/primaryMetric/rawData/0")).hasSize(2);
        assertThat(run.details(ComparedSides.class).jars().classpathB()).containsKeys("new", "jmh/jmh-core.jar");
    }

    @Test
    void theSameCodePassesWithoutLinuxAndIsProfiled() throws IOException {
        Benchmarks project = new Benchmarks(folder).withJmh("1.37");
        project.build("""
                public class Work {
                    @Benchmark public void baseline() {}
                    @Benchmark public long spin() { long x = System.nanoTime(); for (int i = 0; i < 5000; i++) x = x * x + i; return x; }
                }""");
        ProcessBuilder builder = new Jar(folder)
                .command("compare old new --benchmark spin --fail-unless-within 200 --profile --out run " + BRIEFLY
                        + "--classpath " + Benchmarks.JMH);
        builder.environment().put("JDK_JAVA_OPTIONS", "-Dpagedyno.linux=false");
        Exec call = Exec.run(builder);
        assertThat(call.status()).as(call.output()).isZero();
        assertThat(call.output().replace('\n', ' '))
                .contains("There is no CPU time")
                .doesNotContain("CPU A");
        assertThat(project.stored().rows().getFirst().hotLines().getFirst().place())
                .isEqualTo("acme/Work.java:9");

        Run profile = new Jar(folder).result("profile new " + BRIEFLY + "--classpath " + Benchmarks.JMH);
        assertThat(profile.rows().getLast().hotLines().getFirst().place()).isEqualTo("acme/Work.java:9");
        assertThat(profile.rows().size() + profile.unavailable().size()).isEqualTo(2);
    }

    @Test
    void aProfileFindsTheWorkAndTheAllocationOfAPoolsThread() throws IOException {
        new Benchmarks(folder).withJmh("1.37").build("""
                @State(Scope.Thread) public class Work {
                    final ExecutorService pool = Executors.newSingleThreadExecutor();
                    @TearDown public void stop() { pool.shutdown(); }
                    @Benchmark public Object handOver() throws Exception { return pool.submit(Work::job).get(); }
                    static long[] job() {
                        long x = System.nanoTime();
                        for (int i = 0; i < 500_000; i++) x = x * x + i;
                        return new long[4096 + (int) (x & 1)];
                    }
                }""");
        Map.of("cpu", 13, "alloc", 14)
                .forEach((event, line) -> assertThat(new Jar(folder)
                                .result("profile new --profile-event " + event + " " + BRIEFLY + "--classpath "
                                        + Benchmarks.JMH)
                                .rows()
                                .getFirst()
                                .hotLines()
                                .getFirst())
                        .matches(hot -> hot.place().equals("acme/Work.java:" + line) && hot.percent() > 60));
    }

    @Test
    void aGroupWithLongIterationsHasARatioForEachMethod() throws IOException {
        Benchmarks project = new Benchmarks(folder).withJmh("1.37");
        project.build("""
                @Warmup(iterations = 0) @Measurement(iterations = 1, time = 3) public class Work {
                    @Benchmark @Group("pair") public void read() { Blackhole.consumeCPU(1000); }
                OLD @Benchmark @Group("pair") public void write() { Blackhole.consumeCPU(1000); }
                NEW @Benchmark @Group("pair") public void write() { Blackhole.consumeCPU(20_000); }
                }""");
        Exec call = project.compare("--max-seconds 9");
        assertThat(project.stored().rows()).as(call.output()).hasSize(3).allMatch(Row::wasCompared);
        assertThat(project.stored().rows().getLast().speedup().value()).isLessThan(0.3);
    }

    @Test
    void aForkRunsInTheJvmThatItNames() throws IOException {
        Path older = Path.of("/usr/bin/java");
        assumeTrue(
                Exec.run(new ProcessBuilder(older.toString(), "-version"))
                        .output()
                        .contains("\"17."),
                "needs Java 17 as " + older);
        Benchmarks project = new Benchmarks(folder).withJmh("1.37");
        project.build("""
                @Fork(jvm = "%s") public class Work {
                    @Benchmark public void run() { if (Runtime.version().feature() != 17) throw new IllegalStateException(); }
                }""".formatted(older));
        Exec call = project.compare(BRIEFLY + "--max-seconds 4");
        assertThat(project.stored().rows()).as(call.output()).singleElement().matches(Row::wasCompared);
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
        new Benchmarks(folder)
                .succeed("""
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
        Exec gate = new Benchmarks(folder).shell(commands.replace("--out gate", BRIEFLY + "--out gate"));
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
