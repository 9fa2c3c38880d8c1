package pagedyno.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.bench.codec.RoundTrip;
import pagedyno.harness.host.Clocks;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.corpus.Block;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;

class BlockCodecContractTest {
    static List<String> ours() {
        return Codecs.OURS;
    }

    static Stream<String> all() {
        return Stream.concat(
                CodecCatalogue.CATALOGUE.implementations().stream().map(Implementation::name), Stream.of("deflate:1"));
    }

    @ParameterizedTest
    @MethodSource("all")
    void restoresRealPages(String name) {
        RoundTrip roundTrip = new RoundTrip(CodecCatalogue.get(name));
        assertThat(Samples.PAGES.stream()
                        .filter(page -> roundTrip.compress(page) > 0)
                        .count())
                .isGreaterThan(700);
    }

    @ParameterizedTest
    @MethodSource("ours")
    void restoresAnyBytesAndSoDoesTheNativeDecoder(String name) {
        BlockCodec codec = Codecs.named(name);
        Optional<BlockCodec> oracle =
                Optional.ofNullable(CodecCatalogue.get(name).format()).map(Codecs::named);
        Random random = new Random(1);
        for (int i = 0; i < 1500; i++) {
            byte[] input = i <= 40 ? new byte[i] : Samples.block(random);
            Codecs.compress(codec, input).ifPresent(block -> {
                assertThat(Codecs.decompress(codec, block, input.length)).contains(input);
                oracle.ifPresent(peer ->
                        assertThat(Codecs.decompress(peer, block, input.length)).contains(input));
            });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pglz", "lz4", "snappy"})
    void readsWhatTheNativeCodecWrites(String format) {
        BlockCodec ours = Codecs.named(format + "-pure");
        BlockCodec peer = Codecs.named(format + "-native");
        Random random = new Random(2);
        for (int i = 0; i < 1500; i++) {
            byte[] input = Samples.block(random);
            Codecs.compress(peer, input)
                    .ifPresent(block -> assertThat(Codecs.decompress(ours, block, input.length))
                            .contains(input));
        }
    }

    @ParameterizedTest
    @MethodSource("ours")
    void keepsNothingFromOneBlockToTheNext(String name) {
        BlockCodec used = Codecs.named(name);
        Random random = new Random(3);
        for (int i = 0; i < 400; i++) {
            byte[] input = Samples.block(random);
            assertThat(Codecs.compress(used, input).orElse(null))
                    .isEqualTo(Codecs.compress(Codecs.named(name), input).orElse(null));
        }
    }

    @ParameterizedTest
    @MethodSource("ours")
    void refusesEveryTruncationAndAWrongLength(String name) {
        BlockCodec codec = Codecs.named(name);
        for (int page = 0; page < Samples.PAGES.size(); page += 120) {
            byte[] input = Samples.PAGES.get(page).bytes();
            byte[] block = Codecs.compress(codec, input).orElse(new byte[0]);
            for (int length = 0; length < block.length; length++) {
                assertThat(Codecs.decompress(codec, Arrays.copyOf(block, length), input.length))
                        .isEmpty();
            }
            assertThat(Codecs.decompress(codec, block, input.length + 1)).isEmpty();
        }
    }

    /** What a damaged block gives must not depend on what the decoder saw before, or it would leak that. */
    @ParameterizedTest
    @MethodSource("ours")
    void staysWithinItsSlicesOnDamagedInput(String name) {
        BlockCodec codec = Codecs.named(name);
        Random random = new Random(4);
        for (int i = 0; i < 600; i++) {
            byte[] input = Samples.block(random);
            byte[] block = Codecs.compress(codec, input).orElse(input);
            for (int damage = 0; damage < 4; damage++) {
                byte[] damaged = Samples.damaged(block, damage == 0 ? 40 : block.length, random);
                assertThat(Codecs.decompress(codec, damaged, input.length).orElse(null))
                        .isEqualTo(Codecs.decompress(Codecs.named(name), damaged, input.length)
                                .orElse(null));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void refusesASliceOutsideItsArray(String name) {
        BlockCodec codec = Codecs.named(name);
        assertThatThrownBy(() -> codec.compress(new byte[100], 0, 100, new byte[99], 0))
                .isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> codec.decompress(new byte[9], 2, 8, new byte[99], 0, 99))
                .isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void takesSlicesAtTheEndOfTheLargestArray() {
        assumeTrue(Runtime.getRuntime().maxMemory() > 2600L << 20, "needs a heap of 2.6 GB");
        byte[] huge = new byte[Integer.MAX_VALUE - 8];
        byte[] input = Samples.concat(Samples.PAGES.getFirst().bytes(), new byte[40]);
        int from = huge.length - input.length;
        for (String name : Codecs.OURS) {
            BlockCodec codec = Codecs.named(name);
            byte[] block = new byte[codec.maxCompressedLength(input.length)];
            System.arraycopy(input, 0, huge, from, input.length);
            int length = codec.compress(huge, from, input.length, block, 0);
            assertThat(Arrays.copyOf(block, length))
                    .as(name)
                    .isEqualTo(Codecs.compress(codec, input).orElseThrow());
            assertThat(codec.compress(input, 0, input.length, huge, huge.length - block.length))
                    .as(name)
                    .isEqualTo(length);
            codec.decompress(block, 0, length, huge, from, input.length);
            assertThat(Arrays.copyOfRange(huge, from, huge.length)).as(name).isEqualTo(input);
            System.arraycopy(block, 0, huge, huge.length - length, length);
            byte[] restored = new byte[input.length];
            codec.decompress(huge, huge.length - length, length, restored, 0, restored.length);
            assertThat(restored).as(name).isEqualTo(input);
        }
    }

    @ParameterizedTest
    @MethodSource("ours")
    void allocatesNothing(String name) {
        BlockCodec codec = Codecs.named(name);
        byte[] packed = new byte[codec.maxCompressedLength(8192)];
        byte[] restored = new byte[8192];
        long bytes = Long.MAX_VALUE;
        // The Vector API allocates until it is compiled.
        for (int pass = 0; pass < 200 && bytes >= 8L * Samples.PAGES.size(); pass++) {
            long before = Clocks.threadAllocation();
            for (Block page : Samples.PAGES) {
                int length = codec.compress(page.bytes(), 0, page.bytes().length, packed, 0);
                if (length > 0) {
                    codec.decompress(packed, 0, length, restored, 0, page.bytes().length);
                }
            }
            bytes = Clocks.threadAllocation() - before;
        }
        // Less than the smallest object for each page, which leaves the JVM room for its own affairs.
        assertThat(bytes).isLessThan(8L * Samples.PAGES.size());
    }

    /** Stretches that repeat, near and far, between stretches that do not. The lengths lie around those at which a window slides. */
    @ParameterizedTest
    @ValueSource(strings = {"lz4", "snappy"})
    void longBlocksGoBothWaysWithTheNativeCodec(String format) {
        BlockCodec ours = Codecs.named(format + "-pure");
        BlockCodec peer = Codecs.named(format + "-native");
        Random random = new Random(5);
        for (int i = 0; i < 120; i++) {
            byte[] input = new byte[(32 << 10) * (1 + random.nextInt(8)) + random.nextInt(41) - 20];
            for (int at = 0, length; at < input.length; at += length) {
                length = Math.min(input.length - at, 1 + random.nextInt(1 << random.nextInt(i % 2 == 0 ? 18 : 8)));
                int distance = random.nextInt(3) == 0 ? 0 : Math.min(at, random.nextInt(1 << random.nextInt(18)));
                for (int k = at; k < at + length; k++) {
                    input[k] = distance == 0 ? (byte) random.nextInt() : input[k - distance];
                }
            }
            byte[] block = Codecs.compress(ours, input).orElseThrow();
            assertThat(Arrays.equals(
                            Codecs.decompress(peer, block, input.length).orElseThrow(), input))
                    .isTrue();
            assertThat(Arrays.equals(
                            Codecs.decompress(ours, Codecs.compress(peer, input).orElseThrow(), input.length)
                                    .orElseThrow(),
                            input))
                    .isTrue();
            assertThat(Codecs.decompress(
                            ours, Arrays.copyOf(block, block.length - 1 - random.nextInt(9)), input.length))
                    .isEmpty();
            byte[] damaged = Samples.damaged(block, block.length, random);
            assertThat(Arrays.equals(
                            Codecs.decompress(ours, damaged, input.length).orElse(null),
                            Codecs.decompress(Codecs.named(format + "-pure"), damaged, input.length)
                                    .orElse(null)))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lz4", "snappy"})
    void writesAtMostThreePercentMoreThanTheNativeCodec(String format) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        Samples.PAGES.forEach(page -> joined.writeBytes(page.bytes()));
        byte[] all = joined.toByteArray();
        for (int cut : new int[] {256, 4096, 1 << 16, 1 << 20}) {
            ToLongFunction<BlockCodec> size =
                    codec -> IntStream.iterate(0, at -> at + cut <= all.length, at -> at + cut)
                            .mapToLong(at -> codec.compress(all, at, cut, new byte[2 * cut], 0))
                            .sum();
            assertThat(size.applyAsLong(Codecs.named(format + "-pure")))
                    .as("cut=%d", cut)
                    .isLessThan(size.applyAsLong(Codecs.named(format + "-native")) * 103 / 100);
        }
    }

    @ParameterizedTest
    @MethodSource("ours")
    void refusesSlicesThatOverlap(String name) {
        BlockCodec codec = Codecs.named(name);
        byte[] both = new byte[4000];
        assertThatThrownBy(() -> codec.compress(both, 0, 1000, both, 999)).isInstanceOf(IllegalArgumentException.class);
        int length = codec.compress(both, 0, 1000, both, 1000);
        assertThatThrownBy(() -> codec.decompress(both, 1000, length, both, 1, 1000))
                .isInstanceOf(IllegalArgumentException.class);
        codec.decompress(both, 1000, length, both, 0, 1000);
        assertThat(Arrays.copyOf(both, 1000)).containsOnly(0);
    }

    @ParameterizedTest
    @MethodSource("ours")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void twoThreadsOnOneInstanceGetTheRightBytesOrAnException(String name) {
        BlockCodec shared = Codecs.named(name);
        Runnable work = () -> {
            BlockCodec own = Codecs.named(name);
            for (Block page : Samples.PAGES.subList(0, 300)) {
                try {
                    Optional<byte[]> block = Codecs.compress(shared, page.bytes());
                    assertThat(block.orElse(null))
                            .isEqualTo(Codecs.compress(own, page.bytes()).orElse(null));
                    block.ifPresent(bytes -> assertThat(Codecs.decompress(shared, bytes, page.bytes().length))
                            .contains(page.bytes()));
                } catch (ConcurrentModificationException refused) {
                    assertThat(refused).hasMessageContaining("threadSafe");
                }
            }
        };
        CompletableFuture<Void> other = CompletableFuture.runAsync(work, Thread.ofPlatform()::start);
        work.run();
        other.join();
    }
}
