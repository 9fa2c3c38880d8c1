package pagedyno.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.host.Exec;
import pagedyno.harness.result.Lists;
import pagedyno.input.corpus.Block;
import pagedyno.support.Programs;
import pagedyno.support.Samples;

/** The library on a real ARM JVM, under qemu. That shows what it computes there, and no speed. */
@Tag("long")
class ArmIT {
    @ParameterizedTest
    @CsvSource({"--add-modules=jdk.incubator.vector, vector128-no-bmi2", "-Dplain, scalar-no-bmi2"})
    void itTakesItsPathWritesTheSameBytesAndAllocatesNothing(String flag, String path, @TempDir Path folder)
            throws IOException {
        String root = System.getenv("PAGEDYNO_ARM_ROOT");
        assumeTrue(root != null, "needs the folder that scripts/arm-root.sh makes, in PAGEDYNO_ARM_ROOT");
        byte[][] pages = Samples.PAGES.stream()
                .filter(page -> page.origin().endsWith("3"))
                .map(Block::bytes)
                .toArray(byte[][]::new);
        Exec arm = Exec.run(new ProcessBuilder(Lists.concat(
                Programs.onArm(root, root + "/usr/lib/jvm/java-25-openjdk-arm64/bin/java"),
                List.of(flag),
                PathProbe.arguments(pages, folder),
                List.of("warm"))));
        assertThat(arm.lastLine()).as(arm.output()).isEqualTo(path + " " + new PathProbe().digest(pages) + " 0");
    }
}
