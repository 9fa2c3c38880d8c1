package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.harness.host.Exec;

class BundleIT {
    @TempDir
    Path folder;

    private String run(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", "/nonexistent");
        builder.command().addFirst(folder.resolve("a place/pagedyno/pagedyno").toString());
        Exec call = Exec.run(builder);
        assertThat(call.status()).as(call.output()).isZero();
        return call.output();
    }

    @Test
    @Tag("long")
    void runsWithNoProgramOnThePath() {
        ProcessBuilder pack = new ProcessBuilder(
                        "sh",
                        "-ec",
                        "\"$0\" \"$1\" $PWD/b.tar.gz; mkdir 'a place'; tar -C 'a place' -xzf b.tar.gz; find 'a place' -type f -exec chmod a-w {} +",
                        Path.of("scripts/bundle/make.sh").toAbsolutePath().toString(),
                        Jar.FILE.toString())
                .directory(folder.toFile());
        pack.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Exec packed = Exec.run(pack);
        assertThat(packed.status()).as(packed.output()).isZero();
        assertThat(run(
                        "wal",
                        "--sizes-only",
                        Path.of("src/test/resources/wal/pg17-crash")
                                .toAbsolutePath()
                                .toString()))
                .contains("287 records");
        assertThat(run("codec", "--impl", "page-fast,lz4-native", "--op", "compress", "--quick", "--rounds", "2"))
                .containsPattern("page-fast.* [\\d.]+x");
        assertThat(run(
                        "jmh",
                        "CodecBenchmark.compress",
                        "-p",
                        "impl=zstd3-native",
                        "-f",
                        "1",
                        "-wi",
                        "0",
                        "-i",
                        "1",
                        "-r",
                        "100ms"))
                .containsPattern("zstd3-native .* avgt +[\\d.]+ +ns/op");
    }
}
