package pagedyno.chunk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.bench.chunk.JavaScan;
import pagedyno.peer.ChunkScan;
import pagedyno.peer.NativeChunkers;
import pagedyno.support.Guarded;
import pagedyno.support.Samples;

class ChunkerTest {
    private static final ChunkScan RAM = NativeChunkers.ram();
    private static final ChunkScan FAST_CDC = NativeChunkers.fastCdc();

    private static byte[] noise(int length, long seed) {
        byte[] bytes = new byte[length];
        new Random(seed).nextBytes(bytes);
        return bytes;
    }

    private static List<Chunker> chunkers(int mean) {
        return List.of(new RabinChunker(mean), new FastCdcChunker(mean), new RamChunker(mean, false));
    }

    private static List<Integer> ends(Chunker chunker, byte[] data) {
        List<Integer> ends = new ArrayList<>();
        for (int at = 0; at < data.length; ends.add(at)) {
            at += chunker.cut(data, at, data.length - at);
        }
        return ends;
    }

    @Property(seed = "1", tries = 300)
    void twinsCutAlike(@ForAll long seed, @ForAll @IntRange(min = 2, max = 14) int bits) {
        byte[] data = Samples.block(new Random(seed));
        assertThat(ends(new RamChunker(1 << bits, true), data)).isEqualTo(ends(new RamChunker(1 << bits, false), data));
        assertThat(RAM.scanner(1 << bits).applyAsLong(data))
                .isEqualTo(JavaScan.digest(new RamChunker(1 << bits), data));
        assertThat(FAST_CDC.scanner(1 << bits).applyAsLong(data))
                .isEqualTo(JavaScan.digest(new FastCdcChunker(1 << bits), data));
    }

    @Property(seed = "1", tries = 500)
    void aCutDependsOnTheSliceAlone(@ForAll long seed, @ForAll @IntRange(min = 2, max = 10) int bits) {
        Random random = new Random(seed);
        byte[] data = Samples.repeats(1 + random.nextInt(16 << bits), random);
        for (Chunker chunker : chunkers(1 << bits)) {
            assertThat(chunker.cut(Guarded.holding(data, 77, 77).array, 77, data.length))
                    .isEqualTo(chunker.cut(data, 0, data.length))
                    .isBetween(1, Math.min(data.length, 8 << bits));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 256, 8192})
    void keepsNearTheMeanAndFindsItsCutsAgainAfterAnInsert(int mean) {
        byte[] data = noise(500 * mean, mean);
        for (Chunker chunker : chunkers(mean)) {
            List<Integer> before = ends(chunker, data);
            Set<Integer> after = new HashSet<>(ends(chunker, Samples.concat(noise(3, 1), data)));
            // RAM's window is a whole number of bytes, which leaves it a coarse choice at the smallest sizes.
            assertThat(before.size()).isBetween(380, mean == 8 ? 750 : 620);
            assertThat(before.stream().filter(end -> after.contains(end + 3)).count())
                    .isGreaterThan(before.size() / 2);
        }
    }

    @Test
    void refusesAMeanThatIsNoPowerOfTwo() {
        assertThatThrownBy(() -> new FastCdcChunker(1000)).isInstanceOf(IllegalArgumentException.class);
    }
}
