package pagedyno.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import pagedyno.bench.Suites;
import pagedyno.bench.codec.CodecBenchmark;
import pagedyno.bench.codec.CodecSuite;
import pagedyno.bench.codec.RoundTrip;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.columnar.PageFastCodec;
import pagedyno.delta.TupleBody;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.suite.row.RowBenchmark;
import pagedyno.input.corpus.Block;
import pagedyno.kernel.bytes.Copies;

class RowLoaderTest {
    private final Suite codecs = new CodecSuite();

    @Test
    void aRowLoadsItsMeasuredCodeAnewAndSharesTheRest() throws ClassNotFoundException {
        RowLoader loader = new RowLoader(codecs, null);
        for (Class<?> own : List.of(
                PageFastCodec.class, BlockCodec.class, TupleBody.class, CodecBenchmark.class, RoundTrip.class)) {
            assertThat(loader.loadClass(own.getName()))
                    .isNotSameAs(own)
                    .isNotSameAs(new RowLoader(codecs, null).loadClass(own.getName()));
        }
        ClassLoader measured = loader.loadClass(BlockCodec.class.getName()).getClassLoader();
        assertThat(measured.loadClass(Copies.class.getName()).getClassLoader()).isSameAs(measured);
        for (Class<?> shared : List.of(Block.class, RowBenchmark.class, Failure.class)) {
            assertThat(loader.loadClass(shared.getName())).isSameAs(shared);
        }
    }

    @Test
    void thisBuildNeverStandsInForARevisionThatLacksTheCode(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("empty.jar");
        new java.util.jar.JarOutputStream(Files.newOutputStream(jar), new java.util.jar.Manifest()).close();
        for (Suite suite : Suites.all()) {
            for (Implementation<?> entry : suite.catalogue().implementations()) {
                if (entry.whyNoRevisions(suite.layout()).isEmpty()
                        && !suite.catalogue().suite().equals("hot")) {
                    assertThat(new RowLoader(suite, jar.toString())
                                    .probe(entry.name())
                                    .problem())
                            .as(entry.name())
                            .containsPattern("no class|has no lib|pagedyno[./]");
                }
            }
        }
    }
}
