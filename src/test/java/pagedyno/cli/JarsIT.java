package pagedyno.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.bench.Suites;
import pagedyno.bench.codec.CodecMetric;
import pagedyno.bench.delta.DeltaMetric;
import pagedyno.harness.compare.CompareMetric;
import pagedyno.harness.compare.Revisions;
import pagedyno.harness.host.Checkout;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Json;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Verdict;
import pagedyno.harness.suite.RowPlan;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.JmhStub;
import pagedyno.harness.turns.RowLoader;
import pagedyno.support.Postgres;
import pagedyno.support.Programs;
import tools.jackson.databind.JsonNode;

/** The packaged jars, as users start them. */
class JarsIT {
    private static final String RELEASE = "5c11373";

    @TempDir
    Path folder;

    private ProcessBuilder jar(String words) {
        return new Jar(folder).command(words);
    }

    private Run result(ProcessBuilder builder) {
        return new Jar(folder).result(builder);
    }

    @Test
    void timesAndProfilesWithNativeFrames() {
        List<Row> rows = result(
                        jar(
                                "codec --quick --rounds 2 --asm --op compress --impl page-small,zstd3-native --jvm-arg=-XX:+UseSerialGC"))
                .rows();
        assertThat(rows).extracting(Row::binding).containsExactly(Binding.JAVA, Binding.FFM, Binding.FFM);
        assertThat(rows.getFirst().speedup().over())
                .as("the peer that it brings")
                .isEqualTo("zstd3-reused-native");
        assertThat(rows.getFirst().hotLines()).anyMatch(line -> !line.callers().isEmpty());
        assertThat(rows)
                .allSatisfy(row -> assertThat(folder.resolve("a run").resolve(row.profile()))
                        .isNotEmptyFile());
        assertThat(rows).allMatch(row -> row.profile().startsWith("flame-graphs/"));
        assertThat(folder.resolve("profiles/codec-zstd3-native-compress.collapsed"))
                .content()
                .contains("ZSTD_");
        assertThat(rows.getFirst().metric(CommonMetric.PROFILE_SAMPLES)).isPositive();
        assertThat(rows.getFirst().hotLines())
                .isNotEmpty()
                .allMatch(line -> line.line() == 0
                        || Path.of("src/main/java", line.file()).toFile().exists());
        assertThat(rows.getLast().hotLines().getFirst()).matches(line -> line.line() == 0 && line.percent() > 5);
        assertThat(folder.resolve("profiles/codec-page-small-compress.asm.txt"))
                .content()
                .containsPattern("\\d% +mov.* \\w+\\.java:\\d+")
                .containsPattern("not inlined(?s).*(too big|already compiled)");
        assertThat(Json.read(folder.resolve("a run")).environment().forkArguments())
                .contains("-XX:+UseSerialGC")
                .doesNotContain("-XX:+UseG1GC");
        JsonNode entries = Json.MAPPER.readTree(folder.resolve("a run/jmh.json"));
        assertThat(entries.findValuesAsString("benchmark"))
                .hasSize(3)
                .containsOnly("pagedyno.bench.codec.CodecBenchmark.compress");
        assertThat(entries.get(0).get("params").propertyNames())
                .containsExactlyInAnyOrder("impl", "workload", "blocks", "hole");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lz4-jna,lz4-native", "lz4-native,lz4-jna"})
    void lz4JavaKeepsItsOwnLibraryInEitherLoadOrder(String impls) {
        assertThat(result(jar("codec --sizes-only --workload pgbench,heap,btree,toast,catalog --op compress --impl "
                                + impls))
                        .rows())
                .filteredOn(row -> row.impl().equals("lz4-native"))
                .satisfies(rows -> assertThat(rows.stream()
                                .mapToDouble(row -> row.metric(CommonMetric.OUTPUT_BYTES))
                                .sum())
                        .isEqualTo(3_498_898));
    }

    @Test
    void aQuickRunCountsOnlyWhatItTimesAndADefaultRunTheRestToo() {
        String command = "delta --impl delta-prefix --rounds 2";
        assertThat(result(jar(command + " --quick")).rows()).hasSize(2).allMatch(Row::timed);
        assertThat(result(jar(command)).rows())
                .anyMatch(Row::timed)
                .anyMatch(row -> !row.timed())
                .allMatch(row -> row.metric(DeltaMetric.RECORD_BYTES) > 0);
    }

    @Test
    void aRowThatCannotLoadIsListedAndTheRestRun() {
        ProcessBuilder builder = jar("codec --sizes-only --impl lz4-ffm,copy");
        builder.environment().put("PAGEDYNO_LIBLZ4", "no-such-library");
        Run run = result(builder);
        assertThat(run.unavailable())
                .singleElement()
                .satisfies(row -> assertThat(row.reason()).contains("no-such-library"));
        assertThat(run.rows()).extracting(Row::impl).containsOnly("copy");
    }

    @Test
    @Tag("long")
    void comparesAUsersOwnCodec() {
        new Jar(folder).compile(Path.of("scripts/calibrate/Slowed.java"));
        Exec call =
                Exec.run(jar("compare Slowed copy --classpath . --op compress --quick --fail-if-larger 50 --out run"));
        Row row = Json.read(folder.resolve("run")).rows().getFirst();
        assertThat(row.metric(CompareMetric.LAUNCHES)).isBetween(4.0, 6.0);
        assertThat(row.metric(CompareMetric.SIZE_CHANGE_PERCENT)).isBetween(60.0, 160.0);
        assertThat(row.verdict()).isEqualTo(Verdict.FASTER);
        assertThat(call.output()).contains("other bytes");
        assertThat(call.status()).isEqualTo(3);
    }

    @Test
    @Tag("long")
    void aGateStopsOnceItHasItsAnswerOrItsTimeIsUp() {
        Run cleared = result(jar("compare lz4-native copy --op compress --workload btree --fail-unless-within 5"));
        assertThat(cleared.rows().getFirst().metric(CompareMetric.LAUNCHES)).isGreaterThanOrEqualTo(5);
        Exec late = Exec.run(jar(
                "compare copy copy --op compress --workload btree --fail-unless-within 5 --max-seconds 1 --out run"));
        assertThat(late.status()).isEqualTo(3);
        assertThat(Json.read(folder.resolve("run")).rows().getFirst().metric(CompareMetric.LAUNCHES))
                .isOne();
    }

    private static void assumeHistory() {
        assumeTrue(
                Checkout.find()
                        .filter(checkout ->
                                checkout.git("cat-file", "-e", RELEASE).succeeded())
                        .isPresent(),
                "needs the git history");
    }

    @Test
    @Tag("long")
    void comparesWithARelease() {
        assumeHistory();
        assertThat(result(jar("compare --against " + RELEASE + " --impl pglz-pure --op decompress --quick"))
                        .rows())
                .singleElement()
                .satisfies(row -> {
                    assertThat(row.speedup().over()).isEqualTo("pglz-pure@" + RELEASE);
                    assertThat(row.metric(CompareMetric.LAUNCHES)).isBetween(4.0, 6.0);
                    assertThat(row.metric(CompareMetric.SIZE_CHANGE_PERCENT)).isZero();
                    assertThat(row.metric(CompareMetric.SAME_BYTES)).isOne();
                });
        assertThat(Exec.run(jar("compare lz4-native@" + RELEASE + " lz4-native"))
                        .output())
                .contains("a library's code")
                .hasLineCount(1);
    }

    /** Opening a row verifies it. */
    @ParameterizedTest
    @ValueSource(strings = {"codec", "delta", "chunk"})
    @Tag("long")
    void theLibraryOfAReleaseRunsUnderTodaysBenchmarks(String name) {
        assumeHistory();
        Suite suite = Suites.named(name);
        String release = Revisions.jar(RELEASE, Progress.silent()).toString();
        List<Case> cases = List.copyOf(RowPlan.of(
                        suite,
                        new Selection(
                                suite.catalogue().ourJava(), List.of("all"), List.of(), Map.of(), List.of(), null))
                .keySet());
        List<?> sample = suite.count(cases.getFirst(), List.of(), List.of(), Progress.silent()).sample().stream()
                .limit(40)
                .toList();
        assertThat(cases)
                .filteredOn(row -> row.data().equals(cases.getFirst().data()))
                .isNotEmpty()
                .allSatisfy(row -> {
                    RowLoader loader = new RowLoader(suite, release);
                    assertThat(loader.withSuite(own -> new JmhStub(own, row, sample, List.of())
                                            .row()
                                            .fixture())
                                    .steps())
                            .isPositive();
                    assertThat(loader.loadClass("pagedyno.bytes.LittleEndian")
                                    .getProtectionDomain()
                                    .getCodeSource()
                                    .getLocation()
                                    .getPath())
                            .isEqualTo(release);
                });
    }

    /** {@code script} gives the jar a terminal, where a typed Ctrl-C reaches every process at once. */
    @Test
    @Timeout(120)
    void aTerminalShowsRatiosEarlyAndCtrlCKeepsThem() throws IOException, InterruptedException {
        Programs.assume("script");
        String command =
                jar("codec --impl lz4-pure,lz4-native --op decompress --quick --rounds 100 --out run")
                        .command()
                        .stream()
                        .map(word -> "'" + word + "'")
                        .collect(joining(" ", "exec env --default-signal=INT ", ""));
        Process terminal = new ProcessBuilder("script", "-qec", command, "/dev/null")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        StringBuilder screen = new StringBuilder();
        for (String line; (line = terminal.inputReader(UTF_8).readLine()) != null; ) {
            if (line.contains("after 3 rounds") && !screen.toString().contains("after 3 rounds")) {
                terminal.getOutputStream().write(3);
                terminal.getOutputStream().flush();
            }
            screen.append(line).append('\n');
        }
        assertThat(terminal.waitFor()).isEqualTo(130);
        assertThat(screen)
                .containsPattern("after 1 round\\.\n.*\nlz4-pure +lz4-native +[\\d.]+x\n")
                .containsPattern("(?s)against lz4-native.*cut short");
        Run run = Json.read(folder.resolve("run"));
        assertThat(run.details()).containsEntry("cutShort", true);
        assertThat(run.rounds()).isBetween(2, 10);
        assertThat(run.rows().getFirst().speedup().over()).isEqualTo("lz4-native");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hash --op match --workload builtin --impl hash-pglz,hash-native",
                "buffer --impl drop-lookup,drop-scan-native --param sharedBuffers=128MB --op all --param threads=2"
            })
    void timesRowsThatAreRefilled(String command) {
        assertThat(result(jar(command + " --quick --rounds 2")).rows())
                .filteredOn(Row::inJava)
                .isNotEmpty()
                .allMatch(
                        row -> row.speedup() != null && row.forkCpuNanosPerOp().size() == 2);
    }

    @Test
    void jmhsOwnCommandLineRunsEveryBenchmark() {
        assertThat(Exec.run(jar("jmh -l")).output().lines().filter(line -> line.startsWith("pagedyno.")))
                .hasSize(11);
        assertThat(Exec.run(jar("-lp CodecBenchmark")).output()).contains("param \"impl\"");
        for (String row : List.of(
                "CodecBenchmark -p impl=lz4-pure",
                "HistoryHash -p impl=hash-pglz",
                "ChunkBoundary -p impl=chunk-ram-vector",
                "DeltaBenchmark -p impl=delta-lz",
                "BufferScan -p impl=drop-vector -p sharedBuffers=128MB",
                "HotUpdate -p impl=hot-on")) {
            Exec call = Exec.run(jar(row + " -f 1 -wi 0 -i 1 -r 100ms -prof cpu -rf json -rff scores.json"));
            assertThat(call.status()).as(call.output()).isZero();
            assertThat(Json.MAPPER.readTree(folder.resolve("scores.json")))
                    .isNotEmpty()
                    .allMatch(entry ->
                            entry.at("/secondaryMetrics/cpu.time/score").asDouble() > 0);
        }
    }

    @Test
    void anUnknownRevisionGetsOneLine() {
        assumeTrue(Files.exists(Path.of(".git")), "needs a git checkout");
        Exec call = Exec.run(jar("compare lz4-pure@no-such-revision lz4-pure"));
        assertThat(call.status()).isEqualTo(1);
        assertThat(call.output()).startsWith("pagedyno: unknown revision").hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({"codec, SuiteFork", "live pgbench, --no-vacuum"})
    @Timeout(180)
    void anInterruptLeavesNothingBehind(String command, String busy) throws Exception {
        var _ = Postgres.build();
        Postgres.letIn(folder);
        Process launcher = jar(command + " --quick")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        while (launcher.descendants()
                .noneMatch(process -> process.info().commandLine().orElse("").contains(busy))) {
            assertThat(launcher.waitFor(30, TimeUnit.MILLISECONDS)).isFalse();
        }
        List<ProcessHandle> started = launcher.descendants().toList();
        launcher.destroy();
        assertThat(launcher.waitFor()).isNotZero();
        // One that has ended, and that nobody has waited for yet, has no command.
        assertThat(started).noneMatch(process -> process.info().command().isPresent());
        try (Stream<Path> left = Files.list(folder)) {
            assertThat(left).allMatch(file -> file.toString().endsWith(".lock"));
        }
    }

    @Test
    void timesJavaBesideItsCOnAndOffTheHeap() {
        Exec call = Exec.run(
                jar(
                        "codec --impl page-fast,page-fast-native --op decompress --workload btree --param memory=heap,native --quick --rounds 2 --out run"));
        assertThat(call.output()).contains("What the JVM costs", "memory=native");
        List<Row> rows = Json.read(folder.resolve("run")).rows();
        assertThat(rows)
                .filteredOn(Row::inJava)
                .extracting(row -> row.params().get("memory") + " "
                        + row.speedups().getFirst().over())
                .containsExactly("heap page-fast-native", "native page-fast-native");
        assertThat(rows)
                .filteredOn(row -> !row.inJava())
                .allMatch(row -> row.metric(CodecMetric.IDENTICAL_PERCENT) == 100);
    }

    @Test
    @Tag("long")
    @Timeout(120)
    void aComparisonLogsItsEstimatesAndAnInterruptKeepsThem() throws IOException, InterruptedException {
        Process launcher = jar("compare lz4-native copy --op compress --workload btree --out run")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(launcher.errorReader(UTF_8)
                        .lines()
                        .filter(line -> line.contains("next check"))
                        .skip(1)
                        .findFirst()
                        .orElseThrow())
                .containsPattern("[\\d.]+x \\([\\d.,]+-");
        launcher.toHandle().destroy();
        assertThat(launcher.waitFor()).isNotZero();
        Run run = Json.read(folder.resolve("run"));
        assertThat(run.details()).containsEntry("cutShort", true);
        assertThat(run.rows().getFirst().speedup().value()).isGreaterThan(2);
    }
}
