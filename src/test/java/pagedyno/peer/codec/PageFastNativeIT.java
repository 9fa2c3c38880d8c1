package pagedyno.peer.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.bench.PageInput;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.columnar.PageFastCodec;
import pagedyno.harness.host.Exec;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Suite;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.support.Codecs;
import pagedyno.support.Programs;
import pagedyno.support.Samples;
import pagedyno.support.Sanitized;
import pagedyno.support.Shared;

/** Each path of our C against the Java, under the sanitizers. {@code -Dpagefast.rounds=N} makes it a long run. */
class PageFastNativeIT {
    @TempDir
    static Path folder;

    private static int cases;

    /** Writes what the Java makes of sound and of damaged blocks, in the form that {@code page_fast_differential.c} draws. */
    @BeforeAll
    static void askTheJava() throws IOException {
        BlockCodec java = new PageFastCodec();
        Random random = new Random(1);
        List<byte[]> inputs =
                new ArrayList<>(Samples.PAGES.stream().map(Block::bytes).toList());
        if (Shared.isPresent()) {
            PageInput.read(
                    new Case("codec", "", "", Suite.INPUT, new TreeMap<>()),
                    List.of(Shared.fixture("real")),
                    new BlockJoiner(1, false, block -> inputs.add(block.bytes())),
                    "",
                    new Counts(),
                    Progress.silent());
        }
        for (int i = 0, real = inputs.size(); i < Integer.getInteger("pagefast.rounds", 3000); i++) {
            byte[] page = inputs.get(random.nextInt(real));
            inputs.add(
                    switch (i % 4) {
                        case 0 -> Samples.block(random);
                        case 1 -> Arrays.copyOf(page, i < 400 ? i / 4 : random.nextInt(page.length + 1));
                        case 2 -> Samples.damaged(page, random.nextBoolean() ? 200 : page.length, random);
                        default -> Samples.concat(page, inputs.get(random.nextInt(real)));
                    });
        }
        try (DataOutputStream out =
                new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(folder.resolve("cases"))))) {
            for (byte[] input : inputs) {
                byte[] block = Codecs.compress(java, input).orElseThrow();
                write(out, 'S', input, block);
                for (int damage = 0; damage < 3; damage++) {
                    byte[] damaged = Samples.damaged(block, damage == 0 ? 12 : block.length, random);
                    // The C reads version 2 alone.
                    Optional<byte[]> restored =
                            Codecs.decompress(java, damaged, input.length).filter(_ -> damaged[0] >> 4 == 2);
                    write(out, restored.isPresent() ? 'D' : 'R', restored.orElse(input), damaged);
                }
            }
        }
    }

    private static void write(DataOutputStream out, char kind, byte[] raw, byte[] block) throws IOException {
        out.write(kind);
        for (byte[] bytes : List.of(raw, block)) {
            out.writeInt(bytes.length);
            out.write(bytes);
        }
        cases++;
    }

    @ParameterizedTest
    @ValueSource(strings = {"-DPAGE_FAST_PORTABLE", "-DPAGE_FAST_NO_AVX512", "-UPAGE_FAST_PORTABLE"})
    void writesReadsAndRefusesWhatTheJavaDoes(String flag) {
        boolean vectors = !flag.equals("-DPAGE_FAST_PORTABLE")
                && Machine.has("avx2")
                && Machine.has("bmi2")
                && !String.valueOf(Machine.describe("").cpuModel()).matches("AuthenticAMD 2[13]/.*");
        String path =
                !vectors ? "scalar" : flag.startsWith("-U") && Machine.has("avx512_vbmi2") ? "avx512-vbmi2" : "avx2";
        assertThat(Sanitized.build(
                                folder,
                                "-std=c11",
                                "-pedantic",
                                flag,
                                "-Isrc/main/c/page_fast",
                                "src/main/c/page_fast/page_fast.c",
                                "src/test/c/page_fast_differential.c")
                        .run(folder.resolve("cases")))
                .isEqualTo(cases + " cases agree on the " + path + " path");
    }

    @Test
    @Tag("long")
    void onArmItDoesTheSameWithNoFlag() {
        Programs.assume("aarch64-linux-gnu-gcc");
        String program = folder + "/arm";
        Exec build = Exec.run(new ProcessBuilder(
                "aarch64-linux-gnu-gcc",
                "-O2",
                "-std=c11",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-Isrc/main/c/page_fast",
                "src/main/c/page_fast/page_fast.c",
                "src/test/c/page_fast_differential.c",
                "-o",
                program));
        assertThat(build.status()).as(build.output()).isZero();
        assertThat(Exec.run(new ProcessBuilder(Lists.concat(
                                Programs.onArm("/usr/aarch64-linux-gnu", program), List.of(folder + "/cases"))))
                        .output())
                .isEqualTo(cases + " cases agree on the scalar path");
    }
}
