package pagedyno.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.codec.pglz.PglzStrategy;
import pagedyno.codec.snappy.SnappyCodec;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.Shapes;
import pagedyno.peer.codec.PglzNative;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;

class DecoderCasesTest {
    @ParameterizedTest
    @CsvSource({
        "pglz-pure, 02 41 00 02, 4",
        "pglz-pure, 02 41 00 00, 4",
        "pglz-pure, 02 41 00, 4",
        "pglz-pure, 02 41 0F 01, 19",
        "lz4-pure, 14 41 00 00 50 42 42 42 42 42, 14",
        "snappy-pure, 05 00 41 01 00, 5",
        "snappy-pure, 05 00 41 0E 00 00, 5",
        "snappy-pure, 05 00 41 0F 00 00 00 00, 5",
        "snappy-pure, 05 FC FF FF FF 7F, 5",
        "snappy-pure, 80 80 80 80 08 00 41, 1"
    })
    void refuses(String codec, String block, int length) {
        assertThat(Codecs.decompress(Codecs.named(codec), Samples.hex(block), length))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 30_000, 9_000_000})
    void refusesAnEndlessLz4Length(int size) {
        byte[] block = new byte[size];
        Arrays.fill(block, (byte) 0xFF);
        assertThat(Codecs.decompress(Codecs.named("lz4-pure"), block, 8192)).isEmpty();
        System.arraycopy(Samples.hex("1F 41 01 00"), 0, block, 0, 4);
        assertThat(Codecs.decompress(Codecs.named("lz4-pure"), block, 8192)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"04 00 41 0A 01 00, AAAA", "03 00 41 07 01 00 00 00, AAA", "02 00 41 00 42, AB", "02 00 41 02 01 00, AA"
    })
    void acceptsSnappyFormsThatNoEncoderWrites(String block, String text) {
        assertThat(Codecs.decompress(Codecs.named("snappy-pure"), Samples.hex(block), text.length()))
                .contains(text.getBytes(US_ASCII));
    }

    @Test
    void namesTheOffsetOfTheFault() {
        assertThatThrownBy(() ->
                        Codecs.named("pglz-pure").decompress(Samples.hex("FF 02 41 00 02"), 1, 4, new byte[4], 0, 4))
                .isInstanceOfSatisfying(
                        CorruptInputException.class, e -> assertThat(e.offset()).isEqualTo(2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pglz", "lz4", "snappy"})
    void copiesOverlappingMatchesAsAByteLoopWould(String format) {
        BlockCodec ours = Codecs.named(format + "-pure");
        BlockCodec peer =
                format.equals("pglz") ? new PglzNative(PglzStrategy.ALWAYS) : Codecs.named(format + "-native");
        Random random = new Random(5);
        int[] lengths = IntStream.concat(IntStream.rangeClosed(4, 40), IntStream.of(273, 274))
                .toArray();
        for (int distance = 1; distance <= 34; distance++) {
            for (int length : lengths) {
                for (int literals : new int[] {0, 14, 15, 269, 270}) {
                    int start = Math.max(distance, literals);
                    byte[] input = new byte[start + length + random.nextInt(17)];
                    random.nextBytes(input);
                    for (int at = start; at < start + length; at++) {
                        input[at] = input[at - distance];
                    }
                    Codecs.compress(peer, input)
                            .ifPresent(block -> assertThat(Codecs.decompress(ours, block, input.length))
                                    .contains(input));
                    Codecs.compress(ours, input)
                            .ifPresent(block -> assertThat(Codecs.decompress(peer, block, input.length))
                                    .contains(input));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 127, 128, 16_384, 3_000_000})
    void readsTheLengthOfTheNativeLibrarysSnappyBlock(int length) {
        byte[] block = Samples.concat(
                new byte[3],
                Codecs.compress(Codecs.named("snappy-native"), new byte[length]).orElseThrow());
        assertThat(SnappyCodec.decompressedLength(block, 3, block.length - 3)).isEqualTo(length);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "80", "FF FF FF FF FF 00", "80 80 80 80 04 00 41", "FF 7F 00 41"})
    void refusesASnappyLengthThatTheBlockCannotHold(String digits) {
        byte[] block = Samples.hex(digits);
        assertThatThrownBy(() -> SnappyCodec.decompressedLength(block, 0, block.length))
                .isInstanceOf(CorruptInputException.class);
    }

    @ParameterizedTest
    @ValueSource(ints = {4000, 8192, 70_000})
    void pglzWritesOrRefusesEachShapeAsPostgresDoes(int length) {
        BlockCodec ours = Codecs.named("pglz-pure");
        BlockCodec theirs = Codecs.named("pglz-native");
        Stream<byte[]> lateMatches = IntStream.range(880, 940).mapToObj(start -> {
            byte[] bytes = new byte[length];
            new Random(start).nextBytes(bytes);
            Arrays.fill(bytes, start, length, (byte) 7);
            return bytes;
        });
        Stream.concat(
                        lateMatches,
                        Shapes.blocks(length).stream()
                                .filter(block -> block.origin().startsWith("block 1 "))
                                .map(Block::bytes))
                .forEach(input -> {
                    byte[] expected = Codecs.compress(theirs, input).orElse(null);
                    assertThat(Codecs.compress(ours, input).orElse(null)).isEqualTo(expected);
                    if (expected != null) {
                        assertThat(Codecs.decompress(ours, expected, length)).contains(input);
                    }
                });
    }

    @ParameterizedTest
    @CsvSource({"lz4, 256", "lz4, 8192", "lz4, 200000", "snappy, 256", "snappy, 8192", "snappy, 200000"})
    void eachShapePassesThroughTheNativeLibraryBothWays(String format, int length) {
        List<BlockCodec> both = List.of(Codecs.named(format + "-pure"), Codecs.named(format + "-native"));
        for (Block block : Shapes.blocks(length)) {
            for (List<BlockCodec> order : List.of(both, both.reversed())) {
                byte[] packed = Codecs.compress(order.getFirst(), block.bytes()).orElseThrow();
                assertThat(Codecs.decompress(order.getLast(), packed, length))
                        .as(block.origin())
                        .contains(block.bytes());
            }
        }
    }
}
