package pagedyno.codec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import pagedyno.codec.columnar.PageFastCodec;
import pagedyno.codec.columnar.PageSmallCodec;
import pagedyno.harness.host.Clocks;
import pagedyno.input.corpus.Block;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;

class SegmentsTest {
    private static final byte[] PAGE = Samples.PAGES.getFirst().bytes();

    static Stream<String> all() {
        return BlockCodecContractTest.all();
    }

    @ParameterizedTest
    @MethodSource("all")
    void aSegmentGivesTheBytesOfAnArrayAndStaysWithinItself(String name) {
        BlockCodec codec = Codecs.named(name);
        Random random = new Random(1);
        for (int i = 0; i < 60; i++) {
            byte[] input = i % 2 == 0 ? Samples.PAGES.get(13 * i).bytes() : Samples.block(random);
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment source = i % 3 == 0 ? MemorySegment.ofArray(input) : arena.allocateFrom(JAVA_BYTE, input);
                MemorySegment packed = arena.allocate(codec.maxCompressedLength(input.length) + 3L)
                        .asSlice(3);
                int length = codec.compress(source.asReadOnly(), packed);
                assertThat(length < 0 ? null : packed.asSlice(0, length).toArray(JAVA_BYTE))
                        .isEqualTo(Codecs.compress(codec, input).orElse(null));
                if (length > 0) {
                    MemorySegment around = arena.allocate(input.length + 40L);
                    codec.decompress(packed.asSlice(0, length).asReadOnly(), around.asSlice(1, input.length));
                    assertThat(around.toArray(JAVA_BYTE))
                            .isEqualTo(Samples.concat(Samples.concat(new byte[1], input), new byte[39]));
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("all")
    void aClosedShortOrReadOnlySegmentIsNamed(String name) {
        BlockCodec codec = Codecs.named(name);
        MemorySegment page = Arena.ofAuto().allocateFrom(JAVA_BYTE, PAGE);
        MemorySegment room = Arena.ofAuto().allocate(20_000);
        MemorySegment closed;
        try (Arena arena = Arena.ofConfined()) {
            closed = arena.allocate(20_000);
        }
        assertThatIllegalStateException()
                .isThrownBy(() -> codec.compress(closed.asSlice(0, 99), room))
                .withMessage("the source is closed");
        assertThatIllegalStateException()
                .isThrownBy(() -> codec.compress(page, closed))
                .withMessage("the target is closed");
        assertThatIndexOutOfBoundsException()
                .isThrownBy(() -> codec.compress(page, room.asSlice(0, 99)))
                .withMessageContaining("has 99 bytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> codec.compress(page, room.asReadOnly()))
                .withMessageContaining("read-only");
        MemorySegment block = room.asSlice(0, codec.compress(page, room));
        assertThatThrownBy(() -> codec.decompress(block, Arena.ofAuto().allocate(PAGE.length + 1L)))
                .isInstanceOf(CorruptInputException.class);
    }

    @Test
    void aMappedFileIsASource(@TempDir Path folder) throws IOException {
        BlockCodec codec = new PageFastCodec();
        Path file = Files.write(
                folder.resolve("block"), Codecs.compress(codec, PAGE).orElseThrow());
        ByteBuffer restored = ByteBuffer.allocateDirect(PAGE.length);
        try (FileChannel channel = FileChannel.open(file);
                Arena arena = Arena.ofShared()) {
            codec.decompress(
                    channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena),
                    MemorySegment.ofBuffer(restored));
        }
        assertThat(restored).isEqualTo(ByteBuffer.wrap(PAGE));
    }

    @Test
    void manyThreadsShareAThreadSafeCodec() throws InterruptedException, ExecutionException {
        BlockCodec shared = BlockCodec.threadSafe(PageSmallCodec::new);
        try (ExecutorService threads = Executors.newFixedThreadPool(12)) {
            for (Future<byte[]> task : threads.invokeAll(Samples.PAGES.stream()
                    .map(Block::bytes)
                    .<Callable<byte[]>>map(page -> () -> {
                        byte[] restored = new byte[page.length];
                        shared.decompress(
                                MemorySegment.ofArray(
                                        Codecs.compress(shared, page).orElseThrow()),
                                MemorySegment.ofArray(restored));
                        assertThat(restored).isEqualTo(page);
                        return restored;
                    })
                    .toList())) {
                assertThat(task.get()).isNotEmpty();
            }
        }
    }

    @Test
    void oneThreadNeedsOneInstanceEvenAfterAFailure() {
        AtomicInteger made = new AtomicInteger();
        BlockCodec shared = BlockCodec.threadSafe(() -> {
            made.incrementAndGet();
            return new PageFastCodec();
        });
        assertThat(Codecs.decompress(shared, new byte[5], 99)).isEmpty();
        assertThat(Codecs.compress(shared, PAGE)).isPresent();
        assertThat(made).hasValue(1);
    }

    @Test
    void aNewThreadBringsNoNewArrays() {
        BlockCodec codec = BlockCodec.threadSafe(CopyCodec::new);
        MemorySegment page = MemorySegment.ofArray(new byte[8192]);
        MemorySegment packed = MemorySegment.ofArray(new byte[8192]);
        Supplier<Long> allocated = () -> {
            long before = Clocks.threadAllocation();
            var _ = Staging.compress(codec, page, packed);
            return Clocks.threadAllocation() - before;
        };
        assertThat(Stream.generate(() -> CompletableFuture.supplyAsync(allocated, Thread.ofPlatform()::start)
                                .join())
                        .limit(100)
                        .filter(bytes -> bytes > 4096))
                .hasSizeLessThanOrEqualTo(2 * Runtime.getRuntime().availableProcessors());
    }
}
