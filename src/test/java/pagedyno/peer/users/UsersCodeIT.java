package pagedyno.peer.users;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.bench.chunk.ChunkMetric;
import pagedyno.bench.codec.CodecMetric;
import pagedyno.cli.Jar;
import pagedyno.harness.compare.CompareMetric;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Verdict;

/** Java and C of the user's own, right and wrong. */
class UsersCodeIT {
    private static final String JAVA = """
            import pagedyno.codec.*;
            public class Mine implements BlockCodec {
                final BlockCodec lz4 = new pagedyno.codec.lz4.Lz4Codec();
                int calls, last;
                public int maxCompressedLength(int n) { return lz4.maxCompressedLength(n); }
                public int compress(byte[] s, int from, int n, byte[] t, int to) {
                    FAULT
                    return last = lz4.compress(s, from, n, t, to);
                }
                public void decompress(byte[] s, int from, int n, byte[] t, int to, int m) { lz4.decompress(s, from, n, t, to, m); }
            }
            """;

    /** Valid pglz, with references to the byte before and no others. */
    private static final String C = """
            #include "postgres_fe.h"
            #include "common/pg_lzcompress.h"
            int32 pglz_compress(const char *source, int32 slen, char *dest, const PGLZ_Strategy *strategy) {
                int out = 0, control = 0, most = slen * (100 - (strategy ? strategy : PGLZ_strategy_default)->min_comp_rate) / 100;
                FAULT
                for (int at = 0, item = 0; at < slen; item++) {
                    int run = 0;
                    if (out >= most) return -1;
                    if (item % 8 == 0) dest[control = out++] = 0;
                    while (at > 0 && at + run < slen && run < 17 && source[at + run] == source[at - 1]) run++;
                    if (run < 3) { dest[out++] = source[at++]; continue; }
                    dest[control] |= 1 << item % 8;
                    dest[out++] = run - 3;
                    dest[out++] = 1;
                    at += run;
                }
                return out;
            }
            """;

    @TempDir
    Path folder;

    private Jar withJava(String name, String source) throws IOException {
        new Jar(folder).compile(Files.writeString(folder.resolve(name + ".java"), source));
        return new Jar(folder);
    }

    private Jar withC(String fault) throws IOException {
        assumeTrue(System.getenv("PAGEDYNO_PG_INCLUDE") != null, "needs PostgreSQL's headers: run ./run.sh test");
        Files.writeString(folder.resolve("mine.c"), C.replace("FAULT", fault));
        return new Jar(folder);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "if (++calls > 4000) return last;                 | failed the round trip | true",
                "from = 0;                                        | came back wrong       | true",
                "if (to > 0) t[to - 1] = 0;                       | wrote outside         | true",
                "if (n > 0) throw new IllegalStateException(); | at Mine.compress      | true",
                "while (n > 0) Thread.onSpinWait();               | at Mine.compress      | false"
            })
    void wrongJavaEndsWithItsBlockAndNoFigure(String fault, String cause, boolean keepsBlock) throws IOException {
        Exec call = withJava("Mine", JAVA.replace("FAULT", fault))
                .run("codec --impl Mine --classpath . --op compress --quick --out run");
        assertThat(call.output())
                .containsPattern("pagedyno: Mine.*, on built-in \\w+ page \\d+( or soon after)?: ")
                .contains(cause)
                .doesNotContain("at pagedyno.harness");
        assertThat(call.status()).isEqualTo(1);
        assertThat(folder.resolve("run/summary.json")).doesNotExist();
        assertThat(Files.exists(folder.resolve("run/failed-block.bin"))).isEqualTo(keepsBlock);
        if (keepsBlock) {
            assertThat(PosixFilePermissions.toString(
                            Files.getPosixFilePermissions(folder.resolve("run/failed-block.bin"))))
                    .isEqualTo("rw-------");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*(volatile int *) 8 = 1;                  | crashed",
                "exit(0);                                  | it crashed",
                "for (volatile int i = 0; !i;);            | hangs",
                "memset(dest, 0, slen + 9);                | wrote past",
                "if (slen) { memset(dest, 0, 9); return 9; } | failed the round trip"
            })
    void wrongCEndsInOneLine(String fault, String cause) throws IOException {
        Exec call = withC(fault).run("codec --impl mine.c --sizes-only --out run");
        assertThat(call.output())
                .hasLineCount(1)
                .startsWith("pagedyno: mine.c, on built-in pgbench page 0: ")
                .contains(cause);
        assertThat(call.status()).isEqualTo(1);
        assertThat(folder).isDirectoryNotContaining("glob:**{hs_err,core}*");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"*(volatile int *) 8 = 1; | crashed", "for (volatile int i = 0; !i;); | hangs.*"})
    void aFaultInAForkNamesItsPlaceToo(String fault, String cause) throws IOException {
        Exec call = withC("static int calls; if (++calls > 5000) " + fault)
                .run("codec --impl mine.c --op compress --quick");
        assertThat(call.lastLine())
                .matches("pagedyno: mine.c compress, on built-in \\w+ page \\d+( or soon after)?: it " + cause);
        assertThat(folder).isDirectoryNotContaining("glob:**{hs_err,core}*");
    }

    @Test
    void theCompilersErrorsAreShownAsTheyAre() throws IOException {
        assertThat(withC("nonsense;").run("codec --impl mine.c").output())
                .containsPattern("mine.c:5:\\d+: error")
                .endsWith("pagedyno: mine.c: does not compile");
    }

    @Test
    @Tag("long")
    void rightCGetsARowAPeerAndItsHotLines() throws IOException {
        Run run = withC("").result("codec --impl mine.c --cflags -O1 --quick --rounds 2 --profile");
        assertThat(run.rows())
                .filteredOn(row -> row.impl().equals("mine.c"))
                .singleElement()
                .satisfies(row -> {
                    assertThat(row.speedup().over()).isEqualTo("pglz-ffm");
                    assertThat(row.metric(CodecMetric.IDENTICAL_PERCENT)).isLessThan(60);
                    assertThat(row.hotLines().getFirst())
                            .matches(line -> line.file().equals("mine.c") && line.line() > 5);
                });
        assertThat(run.environment().libraries().get("mine.c")).contains("sha256", "-O1");
    }

    @Test
    void theSystemsLz4IsItsOwnPeer() throws IOException {
        String library = System.getenv("PAGEDYNO_LIBLZ4");
        assumeTrue(library != null, "needs liblz4: run ./run.sh test");
        Files.copy(Path.of(library), folder.resolve("copy.so"));
        List<Row> rows = new Jar(folder)
                .result("codec --impl copy.so --op compress --workload heap --sizes-only")
                .rows();
        assertThat(rows).extracting(Row::impl).containsExactly("copy.so", "lz4-ffm");
        assertThat(rows.getFirst().metric(CodecMetric.IDENTICAL_PERCENT)).isEqualTo(100);
    }

    @Test
    void twoLibrariesOverDifferentOnesOfOneNameAreRefused() throws IOException {
        String compiler = System.getenv("PAGEDYNO_CC");
        assumeTrue(compiler != null, "needs a C compiler: run ./run.sh test");
        for (String side : List.of("a", "b")) {
            Path own = Files.createDirectory(folder.resolve(side));
            Files.writeString(own.resolve("core.c"), "int core(void) { return '" + side + "'; }");
            Files.writeString(
                    own.resolve("top.c"), "int core(void); int LZ4_compress_default(void) { return core() * 0; }");
            for (String flags : List.of("libcore.so core.c", side + ".so top.c -L. -lcore -Wl,-rpath,$ORIGIN")) {
                ProcessBuilder build = new ProcessBuilder(compiler, "-shared", "-fPIC", "-o").directory(own.toFile());
                build.command().addAll(List.of(flags.split(" ")));
                assertThat(Exec.run(build).status()).isZero();
            }
        }
        Exec call = new Jar(folder).run("compare a/a.so b/b.so");
        assertThat(call.output()).hasLineCount(1).contains("a/libcore.so", "b/libcore.so");
        assertThat(call.status()).isOne();
    }

    @Test
    void aChunkerAndADeltaEncoderPlugIn() throws IOException {
        Jar jar = withJava(
                "Fixed",
                "public record Fixed(int mean) implements pagedyno.chunk.Chunker { public int cut(byte[] d, int at, int n) { return Math.min(n, mean); } }");
        assertThat(jar.result("chunk --impl Fixed --classpath . --peer chunk-ram --workload random --sizes-only")
                        .rows())
                .extracting(row -> row.impl() + " " + (row.metric(ChunkMetric.DEDUPLICATED_PERCENT) > 50))
                .containsExactly("Fixed false", "chunk-ram true");
        assertThat(jar.result(
                                "delta --impl pagedyno.delta.MaskDelta --peer delta-prefix --workload pgbench --op encode --quick --rounds 2")
                        .rows()
                        .getFirst()
                        .speedup()
                        .over())
                .isEqualTo("delta-prefix");
    }

    @Test
    @Tag("long")
    void comparesTwoCFilesAndALiveOneWithAStoredRun() throws IOException {
        Jar jar = withC("");
        Files.writeString(
                folder.resolve("old.c"), C.replace("FAULT", "for (volatile int i = 0; i < 6 * slen; i++) {}"));
        Row paired = jar.result("compare old.c mine.c --op compress --workload btree --quick")
                .rows()
                .getFirst();
        assertThat(paired.verdict()).isEqualTo(Verdict.FASTER);
        assertThat(paired.metric(CompareMetric.SIZE_CHANGE_PERCENT)).isZero();

        Exec.run(jar.command("codec --impl old.c --op compress --workload btree --quick --rounds 4 --out stored"));
        Files.copy(folder.resolve("mine.c"), folder.resolve("old.c"), StandardCopyOption.REPLACE_EXISTING);
        assertThat(jar.result("compare stored old.c --op compress --workload btree --quick")
                        .rows()
                        .getFirst()
                        .verdict())
                .isEqualTo(Verdict.FASTER);
    }

    @Test
    void theUsersVersionOfABundledLibraryRunsUnderTheUsersFlags() throws IOException {
        Files.writeString(
                folder.resolve("Zstd.java"),
                "package com.github.luben.zstd; public class Zstd { public static int mine() { return Integer.getInteger(\"refuses\", 0); } }");
        new Jar(folder).compile(folder.resolve("Zstd.java"));
        Jar jar =
                withJava("Mine", JAVA.replace("FAULT", "if (com.github.luben.zstd.Zstd.mine() == 1) return REFUSED;"));
        String command = "codec --impl Mine --classpath . --op compress --workload btree --sizes-only";

        assertThat(jar.result(command).rows().getFirst().metric(CodecMetric.REFUSED_PAGES))
                .isZero();
        assertThat(jar.result(command + " --jvm-arg=-Drefuses=1")
                        .rows()
                        .getFirst()
                        .metric(CodecMetric.REFUSED_PERCENT))
                .isEqualTo(100);
    }

    @Test
    void aUsersClassAtARevisionIsRefusedWithTheWayToDoIt() throws IOException {
        Exec call = withJava("Mine", JAVA.replace("FAULT", "")).run("compare Mine@HEAD Mine --classpath .");

        assertThat(call.output()).hasLineCount(1).contains("Mine@HEAD", "--a-classpath");
        assertThat(call.status()).isOne();
    }
}
