package pagedyno.kernel.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.support.Samples;

class KernelsTest {
    private final Kernels scalar = Kernels.scalar();
    private final Kernels vector = Kernels.vector();

    @Property(seed = "1")
    void vectorsAgreeWithTheScalarTwin(@ForAll long seed, @ForAll @IntRange(max = 300) int length) {
        Random random = new Random(seed);
        int from = random.nextInt(length + 1);
        byte[] bytes = new byte[length + 3 + Kernels.OVERRUN];
        random.nextBytes(bytes);
        int kept = random.nextBoolean() ? 0xFF : random.nextInt(256);
        IntStream.range(0, length).forEach(i -> bytes[i] &= (byte) kept);
        short[] values = new short[length];
        IntStream.range(0, length).forEach(i -> values[i] = (short) (random.nextInt(200) - 100));
        int bar = 255 - random.nextInt(1 << random.nextInt(9));
        assertThat(scalar.max(bytes, from, length))
                .isEqualTo(IntStream.range(from, length)
                        .map(at -> bytes[at] & 0xFF)
                        .max()
                        .orElse(0));
        assertThat(scalar.firstAtLeast(bytes, from, length, bar))
                .isEqualTo(IntStream.range(from, length)
                        .filter(at -> (bytes[at] & 0xFF) >= bar)
                        .findFirst()
                        .orElse(length));
        assertThat(vector.max(bytes, from, length)).isEqualTo(scalar.max(bytes, from, length));
        assertThat(vector.firstAtLeast(bytes, from, length, bar))
                .isEqualTo(scalar.firstAtLeast(bytes, from, length, bar));
        assertThat(vector.indexOf(values, from, length, (short) -7))
                .isEqualTo(scalar.indexOf(values, from, length, (short) -7));
        int[] expected = new int[length];
        int[] products = new int[length + Kernels.OVERRUN];
        scalar.multiplyWords(bytes, length, 0x9E3779B1, 13, expected);
        vector.multiplyWords(bytes, length, 0x9E3779B1, 13, products);
        assertThat(Arrays.copyOf(products, length)).isEqualTo(expected);
    }

    @Property(seed = "1")
    void lanesActAsSeparateBytes(@ForAll long a, @ForAll long b, @ForAll @IntRange(max = 7) int lane) {
        byte x = (byte) (a >>> (8 * lane));
        byte y = (byte) (b >>> (8 * lane));
        assertThat((byte) (Lanes.add(a, b) >>> (8 * lane))).isEqualTo((byte) (x + y));
        assertThat((byte) (Lanes.subtract(a, b) >>> (8 * lane))).isEqualTo((byte) (x - y));
        assertThat((byte) (Lanes.zigzag(a) >>> (8 * lane))).isEqualTo((byte) ((x << 1) ^ (x >> 7)));
        assertThat((byte) (Lanes.nonZero(a) >>> (8 * lane))).isEqualTo((byte) (x == 0 ? 0 : 0x80));
        assertThat(Lanes.unzigzag(Lanes.zigzag(a))).isEqualTo(a);
    }

    @Property(seed = "1")
    void vectorSpansAgreeWithThePlainOnes(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] bytes = Samples.repeats(200, random);
        random.ints(20, 0, 200).forEach(at -> bytes[at] = (byte) "`az{\0\377\341".charAt(random.nextInt(7)));
        int a = random.nextInt(100);
        int b = random.nextInt(100);
        byte[] alike = new byte[200];
        alike[a + b % 40] = 1;
        Function<Spans, List<Object>> answers = spans -> {
            byte[] copy = bytes.clone();
            spans.xor(copy, a, b, 160);
            spans.copy(bytes, a, copy, b);
            return List.of(
                    spans.equalOf16(bytes, a, b),
                    spans.nonZeros(bytes, a),
                    spans.nonFulls(bytes, a),
                    spans.tops(bytes, a),
                    spans.letters(bytes, a),
                    spans.equalPrefix(bytes, a, b),
                    spans.equalPrefix(bytes, a + 20, a + 20),
                    spans.equalPrefix(alike, a, a + 64),
                    spans.lowZeros(bytes, a / 2),
                    Arrays.toString(copy));
        };
        assertThat(List.of(new VectorSpans(), new NarrowSpans()))
                .map(answers)
                .containsOnly(answers.apply(new ScalarSpans()));
    }

    @ParameterizedTest
    @CsvSource({
        "GenuineIntel, 6, avx2 bmi2, true",
        "GenuineIntel, 6, avx, false",
        "AuthenticAMD, 21, bmi2, false",
        "AuthenticAMD, 23, bmi2, false",
        "HygonGenuine, 24, bmi2, false",
        "AuthenticAMD, 25, bmi2, true",
        "AuthenticAMD, 26, bmi2, true"
    })
    void slowBitInstructionsAreKnownByTheFamily(String vendor, int family, String flags, boolean isFast) {
        assertThat(Processor.hasFastBmi2("vendor_id\t: %s\ncpu family\t: %d\nmodel\t\t: 1\nflags\t\t: fpu %s"
                        .formatted(vendor, family, flags)))
                .isEqualTo(isFast);
        assertThat(Processor.hasFastBmi2("AMD64 Family %d Model 1 Stepping 0, %s".formatted(family, vendor)))
                .as("on Windows, which lists no flags")
                .isEqualTo(isFast || vendor.equals("GenuineIntel"));
    }
}
