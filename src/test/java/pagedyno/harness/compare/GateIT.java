package pagedyno.harness.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.bench.codec.CodecSuite;
import pagedyno.bench.hot.HotSuite;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.turns.RowSpec;
import pagedyno.input.corpus.BuiltinPages;

/** Plants faults in one side's {@code snappy-pure}, as an edit or a revision would have them, and asks every gate. */
class GateIT {
    private static final String CODEC = "pagedyno/codec/snappy/SnappyCodec";
    private static final List<Gates> ON_TIME =
            List.of(new Gates(2, 25.0, false, null, null), new Gates(2, null, true, null, null));
    private static final Gates ON_SIZE = new Gates(2, null, false, 1.0, null);
    private static final String WRAPPER = """
            package pagedyno.codec.snappy;
            import java.util.concurrent.*;
            public class SnappyCodec implements pagedyno.codec.BlockCodec {
                final Sound sound = new Sound();
                final ExecutorService helper = Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
                final Object[] kept = new Object[400_000];
                int n;
                public SnappyCodec() { MAKING }
                static void grow() {
                    try (var out = new java.io.FileOutputStream("FIRST", true); var in = new java.io.FileInputStream("FIRST")) {
                        out.write(in.readNBytes(8192));
                    } catch (java.io.IOException e) { throw new IllegalStateException(e); }
                }
                public int maxCompressedLength(int n) { return sound.maxCompressedLength(n); }
                public int compress(byte[] s, int from, int length, byte[] t, int to) {
                    int written = sound.compress(s, from, length, t, to);
                    WRITING
                    return written;
                }
                public void decompress(byte[] s, int from, int length, byte[] t, int to, int room) {
                    byte[] block = java.util.Arrays.copyOfRange(s, from, from + length);
                    READING
                    sound.decompress(block, 0, length, t, to, room);
                }
            }
            """;

    @TempDir
    Path folder;

    enum Fault {
        WRONG_BYTE_ON_ONE_PAGE("came back wrong", "", "if (s[from] == 'Z' && s[from + 1] == 'Z') t[to + 5]++;", ""),
        FOREIGN_FORMAT("rejects the block", "", "t[to] ^= 1;", "block[0] ^= 1;"),
        EXCEPTION(
                "IllegalStateException",
                "",
                "if (s[from] == 'Z' && s[from + 1] == 'Z') throw new IllegalStateException();",
                ""),
        MISSING_CLASS("does not link", "", "", ""),
        REFUSES_EVERYTHING("nothing to time", "", "written = REFUSED;", ""),
        OTHER_INPUT("different input", "grow();", "if (s[from] == 'Z' && s[from + 1] == 'Z' && n++ == 0) grow();", ""),
        THREAD_THAT_NEVER_RESTS(
                "between its calls",
                "",
                "if (++n == 1500 && System.getProperty(\"sun.java.command\").contains(\"SuiteFork\")) helper.execute(() -> { while (true) Thread.onSpinWait(); });",
                "");

        final String cause;
        final String source;

        Fault(String cause, String making, String writing, String reading) {
            this.cause = cause;
            source = wrapper(making, writing, reading);
        }
    }

    private static String wrapper(String making, String writing, String reading) {
        return WRAPPER.replace("MAKING", making).replace("WRITING", writing).replace("READING", reading);
    }

    /** Three times as many pages as the sample takes, and one rare page that it does not take. */
    private Path input() throws IOException {
        Path input = Files.createDirectory(folder.resolve("input"));
        try (InputStream in = new GZIPInputStream(BuiltinPages.class.getResourceAsStream("btree.pages.gz"))) {
            byte[] pages = in.readAllBytes();
            for (int file = 0; file < 3 * 1024 * 8192 / pages.length; file++) {
                Files.write(input.resolve(String.valueOf(16384 + file)), pages);
            }
            Arrays.fill(pages, 0, 2, (byte) 'Z');
            Files.write(input.resolve("20000"), Arrays.copyOf(pages, 8192));
        }
        return input;
    }

    /** A copy of this build's classes, with some sources compiled over them. */
    private Path build(Map<String, String> sources) throws IOException {
        Path build = folder.resolve("build");
        assertThat(Exec.run(new ProcessBuilder("cp", "-r", Jvms.ownCode().toString(), build.toString()))
                        .status())
                .isZero();
        List<String> javac = new ArrayList<>(List.of("-proc:none", "-cp", build.toString(), "-d", build.toString()));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            javac.add(Files.writeString(folder.resolve(source.getKey() + ".java"), source.getValue())
                    .toString());
        }
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)))
                .isZero();
        return build;
    }

    private Map<String, String> around(String wrapper) throws IOException {
        return Map.of(
                "SnappyCodec",
                wrapper.replace("FIRST", folder.resolve("input/16384").toString()),
                "Sound",
                Files.readString(Path.of("src/main/java", CODEC + ".java")).replace("SnappyCodec", "Sound"));
    }

    private static Run compare(Path a, Path b, String op, Map<String, List<String>> params, List<Path> inputs) {
        Selection rows = new Selection(
                List.of("snappy-pure"),
                List.of(op),
                inputs.isEmpty() ? List.of("btree") : List.of(),
                params,
                inputs,
                null);
        return compare(new CodecSuite(), rows, a, b);
    }

    private static Run compare(Suite suite, Selection rows, Path a, Path b) {
        Comparison comparison = new SuiteComparison(
                side(suite, rows, "old", a), side(suite, rows, "new", b), ON_TIME.getFirst(), Progress.silent());
        comparison.measure(System.nanoTime() + TimeUnit.SECONDS.toNanos(120), true);
        return comparison.result("old", "new", Machine.describe("")).run();
    }

    private static SuiteSide side(Suite suite, Selection rows, String label, Path classes) {
        RowSpec.Build build = new RowSpec.Build(classes == null ? null : classes.toString(), List.of());
        return new SuiteSide(suite, rows, Map.of(rows.impls().getFirst(), label), build, Progress.silent());
    }

    static Stream<Arguments> faultsOnEitherSide() {
        return Arrays.stream(Fault.values())
                .flatMap(fault -> Stream.of(Arguments.of(fault, true), Arguments.of(fault, false)));
    }

    @ParameterizedTest
    @MethodSource("faultsOnEitherSide")
    void noGatePassesAFault(Fault fault, boolean inA) throws IOException {
        List<Path> input = List.of(input());
        Path build = build(around(fault.source));
        if (fault == Fault.MISSING_CLASS) {
            Files.delete(build.resolve(CODEC + ".class"));
        }
        String op = fault == Fault.REFUSES_EVERYTHING ? "decompress" : "compress";

        Supplier<Run> comparing = () -> compare(inA ? build : null, inA ? null : build, op, Map.of(), input);
        if (EnumSet.of(Fault.WRONG_BYTE_ON_ONE_PAGE, Fault.FOREIGN_FORMAT, Fault.EXCEPTION)
                .contains(fault)) {
            assertThatThrownBy(comparing::get)
                    .isInstanceOf(Failure.class)
                    .hasMessageStartingWith(inA ? "A: " : "B: ")
                    .hasMessageContaining(fault.cause);
            assertThat(Watchdog.takeBlock()).isPresent();
            var _ = Watchdog.takeStack();
            return;
        }
        Run run = comparing.get();
        assertThat(run.rows())
                .singleElement()
                .satisfies(row -> assertThat(row.notCompared()).contains(fault.cause));
        assertThat(ON_TIME).noneMatch(gate -> gate.pass(run));
        assertThat(ON_SIZE.pass(run)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CompletableFuture.runAsync(() -> { for (int i = 0; i < 9; i++) sound.compress(s, from, length, t, to); }, helper).join();",
                "for (int i = 0; i < 200; i++) kept[n = (n + 7919) % kept.length] = new long[4];"
            })
    @Tag("long")
    void workOnOtherThreadsIsCharged(String writing) throws IOException {
        Run run = compare(null, build(around(wrapper("", writing, ""))), "compress", Map.of(), List.of());

        assertThat(ON_TIME).noneMatch(gate -> gate.pass(run));
        assertThat(run.notes()).anyMatch(note -> note.contains("B (new)") && note.contains("other threads"));
    }

    @Test
    void aRevisionThatLacksAMethodOfTheSuiteIsNotCompared() throws IOException {
        String source = Files.readString(Path.of("src/main/java/pagedyno/hot/Accounts.java"))
                .replaceAll("import org.jspecify.*|@Nullable", "");
        Path build = build(Map.of("Accounts", source.replace("public int vacuum()", "public int sweep()")));
        Selection one = new Selection(
                List.of("hot-on"),
                List.of("update"),
                List.of("pgbench"),
                Map.of("indexed", List.of("false"), "fillfactor", List.of("100")),
                List.of(),
                null);
        Run run = compare(new HotSuite(), one, build, null);
        assertThat(run.rows())
                .singleElement()
                .extracting(Row::notCompared)
                .asString()
                .startsWith("old does not link")
                .contains("vacuum");
        assertThat(ON_TIME).noneMatch(gate -> gate.pass(run));
    }

    @Test
    void aDefaultMethodOfTheInterfaceIsEachSidesOwn() throws IOException {
        String source = Files.readString(Path.of("src/main/java/pagedyno/codec/BlockCodec.java"));
        Map<String, String> sources = new HashMap<>(around(wrapper("", "", "")));
        sources.put(
                "BlockCodec", source.replaceFirst("default int compress.*", "$0 if (source != null) return REFUSED;"));
        Path build = build(sources);

        Run run = compare(null, build, "compress", Map.of("memory", List.of("native")), List.of());
        assertThat(run.rows().getFirst().metric(CompareMetric.SIZE_CHANGE_PERCENT))
                .isGreaterThan(10);
        assertThat(ON_SIZE.pass(run)).isFalse();
    }
}
