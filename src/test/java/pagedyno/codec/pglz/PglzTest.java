package pagedyno.codec.pglz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32C;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.peer.codec.PglzNative;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;

class PglzTest {
    private final Map<PglzStrategy, PglzCodec> ours = Map.of(
            PglzStrategy.DEFAULT,
            new PglzCodec(PglzStrategy.DEFAULT),
            PglzStrategy.ALWAYS,
            new PglzCodec(PglzStrategy.ALWAYS));

    @Property(seed = "1", tries = 3000)
    void writesTheBytesOfPostgresqlsC(@ForAll long seed, @ForAll PglzStrategy strategy) {
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "the C differs where char is unsigned");
        byte[] input = Samples.block(new Random(seed));
        assertThat(Codecs.compress(ours.get(strategy), input).orElse(null))
                .isEqualTo(Codecs.compress(new PglzNative(strategy), input).orElse(null));
    }

    @Property(seed = "1", tries = 2000)
    void judgesDamageAsPostgresqlsCDoes(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] input = Samples.repeats(1 + random.nextInt(1500), random);
        PglzCodec codec = ours.get(PglzStrategy.ALWAYS);
        byte[] block = Samples.damaged(Codecs.compress(codec, input).orElse(input), input.length, random);
        assertThat(Codecs.decompress(codec, block, input.length).orElse(null))
                .isEqualTo(
                        Codecs.decompress(new PglzNative(), block, input.length).orElse(null));
    }

    @ParameterizedTest
    @CsvSource({
        "8192, 00, 1, DEFAULT, 96, 02597F30", "8192, 6162, 1, DEFAULT, 1756, 5A7CD83C",
                "8192, 6162, 1, ALWAYS, 1535, BA7D37BD",
        "8192, 000180ff, 1, DEFAULT, 3199, EB4CF3C7", "1000, 00417f80c3ff, 1, ALWAYS, 776, 5A313B11",
                "500, 0080a0, 7, DEFAULT, 238, 7A8D99FD"
    })
    void matchesKnownOutputOfTheC(int length, String alphabet, int seed, PglzStrategy strategy, int size, String crc) {
        byte[] letters = Samples.hex(alphabet);
        byte[] input = new byte[length];
        for (int i = 0, x = seed; i < length; i++) {
            x = (x * 1103515245 + 12345) & Integer.MAX_VALUE;
            input[i] = letters[(x >> 16) % letters.length];
        }
        byte[] block = Codecs.compress(ours.get(strategy), input).orElseThrow();
        CRC32C sum = new CRC32C();
        sum.update(block);
        assertThat(block).hasSize(size);
        assertThat(sum.getValue()).isEqualTo(Long.parseLong(crc, 16));
    }
}
