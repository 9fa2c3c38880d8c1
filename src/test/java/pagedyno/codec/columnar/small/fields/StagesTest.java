package pagedyno.codec.columnar.small.fields;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import pagedyno.support.Samples;

class StagesTest {
    private final BitStream bits = new BitStream(1 << 16);

    @Property(seed = "1", tries = 5000)
    void aColumnComesBack(@ForAll long seed) {
        Random random = new Random(seed);
        long base = List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, random.nextLong())
                .get(random.nextInt(5));
        long unit = List.of(1L, 256L, 1_000_000L, 86_400_000_000L, random.nextLong())
                .get(random.nextInt(5));
        int shift = random.nextInt(64);
        int changesOneIn = 1 << random.nextInt(5);
        long[] values = new long[1 + random.nextInt(Column.MOST)];
        Arrays.setAll(
                values, _ -> base + (random.nextInt(changesOneIn) == 0 ? unit * (random.nextLong() >> shift) : 0));
        if (random.nextBoolean()) {
            Arrays.parallelPrefix(values, Long::sum);
        }
        bits.seek(0);
        new ColumnWriter(bits).write(values, values.length);
        int end = bits.at;
        long[] restored = new long[values.length];
        bits.seek(0);
        new ColumnReader(bits).read(restored, restored.length);
        assertThat(restored).isEqualTo(values);
        assertThat(bits.at).isEqualTo(end);
    }

    @Test
    void aCounterWithOneGapTakesAFewBytes() {
        long[] values = LongStream.range(0, 300)
                .map(i -> 1_000_000 + i + (i > 100 ? 5000 : 0))
                .toArray();
        new ColumnWriter(bits).write(values, values.length);
        assertThat(bits.end()).isLessThan(14);
    }

    @Property(seed = "1", tries = 1000)
    void aTailComesBack(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] text = Samples.repeats(random.nextInt(1 + (1 << random.nextInt(14))), random);
        bits.seek(0);
        new TextCoder(bits).write(Arrays.copyOf(text, TextCoder.ROOM), text.length);
        int end = bits.end();
        byte[] restored = new byte[TextCoder.ROOM];
        bits.seek(0);
        assertThat(Arrays.copyOf(restored, new TextCoder(bits).read(restored, end)))
                .isEqualTo(text);
    }
}
