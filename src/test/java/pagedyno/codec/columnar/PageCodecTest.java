package pagedyno.codec.columnar;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.bench.codec.CodecCatalogue;
import pagedyno.bench.codec.RoundTrip;
import pagedyno.codec.BlockCodec;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.input.corpus.BuiltinPages;
import pagedyno.input.corpus.RelationFiles;
import pagedyno.input.files.InputFiles;
import pagedyno.kernel.page.Pages;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;
import pagedyno.support.Schemas;
import pagedyno.support.Shared;

class PageCodecTest {
    private final List<BlockCodec> codecs = List.of(new PageFastCodec(), new PageSmallCodec());

    @Property(seed = "1", tries = 1500)
    void losesNothingOfPagesWithGarbageAndLyingPointers(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] cut = Samples.PAGES.get(random.nextInt(Samples.PAGES.size())).bytes();
        byte[] page = cut.clone();
        int lower = Pages.lower(cut);
        if (random.nextBoolean()) {
            page = Arrays.copyOf(cut, Pages.SIZE);
            System.arraycopy(cut, lower, page, Pages.upper(cut), cut.length - lower);
        }
        for (int lies = random.nextInt(1 << random.nextInt(9)); lies > 0 && Pages.itemCount(page) > 0; lies--) {
            Pages.setPointer(
                    page,
                    1 + random.nextInt(Pages.itemCount(page)),
                    random.nextInt(8300),
                    random.nextInt(4),
                    random.nextInt(1 << random.nextInt(16)));
        }
        if (random.nextInt(4) == 0) {
            putU16(page, Pages.LOWER_AT + 2 * random.nextInt(3), random.nextInt(2049) * 4);
        }
        assertRestores(page);
    }

    @Property(seed = "1", tries = 300)
    void losesNothingOfExtremeNumbers(@ForAll long seed) {
        Random random = new Random(seed);
        long[] extremes = {0, Long.MIN_VALUE, Long.MAX_VALUE, -1, random.nextLong()};
        byte[] page = Pages.create(0);
        int items = 1 + random.nextInt(400);
        for (int item = 1, kinds = 1 + random.nextInt(5); item <= items; item++) {
            Pages.setPointer(page, item, Pages.SIZE - 16 * item, Pages.NORMAL, 16);
            putLong(page, Pages.SIZE - 16 * item, extremes[random.nextInt(kinds)]);
            putLong(page, Pages.SIZE - 16 * item + 8, extremes[kinds - 1] + item);
        }
        putU16(page, Pages.LOWER_AT, Pages.HEADER + 4 * items);
        putU16(page, Pages.UPPER_AT, Pages.SIZE - 16 * items);
        assertRestores(page);
    }

    /** Each column is constant, a counter, noise, one of a few words, or a copy of a column before it. */
    @Property(seed = "1", tries = 1000)
    void losesNothingOfColumnsThatRepeatEachOther(@ForAll long seed) {
        Random random = new Random(seed);
        int[] kinds = random.ints(2 + random.nextInt(8), 0, 6).toArray();
        long[] words = random.longs(30)
                .map(bits -> (bits & 0x1F1F1F1F1F1F1F1FL) | 0x6060606060606060L)
                .toArray();
        int size = Long.BYTES * kinds.length;
        int items = 8000 / (size + 4);
        byte[] page = Pages.create(0);
        for (int item = 1; item <= items; item++) {
            int at = Pages.SIZE - size * item;
            Pages.setPointer(page, item, at, Pages.NORMAL, size);
            for (int column = 0; column < kinds.length; column++, at += Long.BYTES) {
                putLong(
                        page,
                        at,
                        switch (kinds[column]) {
                            case 0 -> 7;
                            case 1 -> item;
                            case 2 -> random.nextLong();
                            case 3 -> words[random.nextInt(words.length)];
                            default -> longAt(page, at - Long.BYTES * (kinds[column] - 3));
                        });
            }
        }
        putU16(page, Pages.LOWER_AT, Pages.HEADER + 4 * items);
        putU16(page, Pages.UPPER_AT, Pages.SIZE - size * items);
        assertRestores(page);
    }

    @Property(seed = "1", tries = 1200)
    void losesNothingOfAnySchemaAndSurvivesDamage(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] page = Schemas.page(random);
        assertRestores(page);
        assertRestores(Samples.damaged(page, page.length, random));
        for (int i = 0; i < codecs.size(); i++) {
            byte[] block = Codecs.compress(codecs.get(i), page).orElseThrow();
            byte[] damaged = Samples.damaged(block, random.nextBoolean() ? 120 : block.length, random);
            byte[] first =
                    Codecs.decompress(codecs.get(i), damaged, page.length).orElse(null);
            assertRestores(
                    Samples.PAGES.get(random.nextInt(Samples.PAGES.size())).bytes());
            assertThat(Codecs.decompress(codecs.get(i), damaged, page.length).orElse(null))
                    .isEqualTo(first);
        }
    }

    @Test
    void refusesEveryWrongLength() {
        for (Block page : Samples.PAGES) {
            for (BlockCodec codec : codecs) {
                byte[] block = Codecs.compress(codec, page.bytes()).orElseThrow();
                assertThat(IntStream.of(-64, -8, -1, 1, 8))
                        .allMatch(error -> Codecs.decompress(codec, block, Math.abs(page.bytes().length + error))
                                .isEmpty());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"page-fast, lz4-native, 0.69, 1.04", "page-small, zstd3-native, 0.63, 1.01"})
    void isFarSmallerThanNativeOnPublicDataAndAtMostSlightlyLargerOnAnyFile(
            String ours, String peer, double inAll, double worst) {
        assertThat(stored(ours, pagesOf(Shared.fixture("real"))))
                .isLessThanOrEqualTo(inAll * stored(peer, pagesOf(Shared.fixture("real"))));
        assertThat(Stream.of("real", "pages")
                        .flatMap(folder ->
                                Stream.of(Shared.fixture(folder).toFile().listFiles())))
                .allMatch(file -> stored(ours, pagesOf(file.toPath())) <= worst * stored(peer, pagesOf(file.toPath())));
    }

    @ParameterizedTest
    @CsvSource({"page-fast, lz4-native, 1.04", "page-small, zstd3-native, 1.01"})
    void noBuiltInKindOfPageHidesBehindTheOthers(String ours, String peer, double worst) {
        assertThat(BuiltinPages.KINDS)
                .allSatisfy(kind -> assertThat(stored(ours, BuiltinPages.blocks(kind)))
                        .isLessThanOrEqualTo(worst * stored(peer, BuiltinPages.blocks(kind))));
    }

    @ParameterizedTest
    @CsvSource({"page-fast, lz4-native, 1.04", "page-small, zstd3-native, 1.01"})
    void noKindOfPageHidesBehindTheOthers(String ours, String peer, double worst) {
        assertThat(pagesOf(Shared.fixture("real")).stream().collect(groupingBy(Block::kind)))
                .containsKeys("gin", "gist")
                .allSatisfy((kind, pages) ->
                        assertThat(stored(ours, pages)).as(kind).isLessThanOrEqualTo(worst * stored(peer, pages)));
    }

    private static List<Block> pagesOf(Path path) {
        List<Block> pages = new ArrayList<>();
        new RelationFiles(new BlockJoiner(1, false, pages::add), _ -> {}).read(new InputFiles(List.of(path)));
        return pages;
    }

    @Property(seed = "1", tries = 100)
    void addsAtMostOneByteToNoise(@ForAll @IntRange(max = 40_000) int length) {
        byte[] noise = new byte[length];
        new Random(length).nextBytes(noise);
        assertRestores(noise);
    }

    private void assertRestores(byte[] input) {
        for (BlockCodec codec : codecs) {
            byte[] block = Codecs.compress(codec, input).orElseThrow();
            assertThat(block.length).isLessThanOrEqualTo(input.length + 1);
            assertThat(Codecs.decompress(codec, block, input.length)).contains(input);
        }
    }

    @Test
    void refusesAnotherVersionAndTheOtherCodec() {
        byte[] page = Samples.PAGES.getFirst().bytes();
        byte[] block = Codecs.compress(codecs.getFirst(), page).orElseThrow();
        assertThat(Codecs.decompress(codecs.getLast(), block, page.length)).isEmpty();
        block[0] = (byte) (block[0] + 0x10);
        assertThat(Codecs.decompress(codecs.getFirst(), block, page.length)).isEmpty();
    }

    /** A golden file lists blocks, each as: u32 length, u32 CRC-32C of the input, u32 coded length, the block. Never rewrite one. */
    @ParameterizedTest
    @CsvSource({"page-fast, 1", "page-small, 1", "page-fast, 2", "page-small, 2"})
    void opensWhatEachFormatStored(String name, int version) {
        ByteBuffer golden = ByteBuffer.wrap(Samples.resource("golden/" + name + "-v" + version + ".bin"));
        assertThat(golden.remaining()).isGreaterThan(10_000);
        while (golden.hasRemaining()) {
            int length = golden.getInt();
            int crc = golden.getInt();
            byte[] block = new byte[golden.getInt()];
            golden.get(block);
            CRC32C sum = new CRC32C();
            sum.update(Codecs.decompress(Codecs.named(name), block, length).orElseThrow());
            assertThat((int) sum.getValue()).isEqualTo(crc);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "page-fast, lz4-native, 0.88",
        "page-small, zstd3-native, 0.82",
        "pglz-fast, pglz-native, 1.03",
        "lz4-pure, lz4-native, 1.03",
        "snappy-pure, snappy-native, 1.03"
    })
    void keepsWithinItsSizeOfTheNativePeer(String ours, String peer, double most) {
        assertThat(stored(ours, Samples.PAGES)).isLessThanOrEqualTo(most * stored(peer, Samples.PAGES));
        if (Shared.isPresent()) {
            List<Block> others = pagesOf(Shared.fixture("pages"));
            assertThat(stored(ours, others)).isLessThanOrEqualTo(most * stored(peer, others));
        }
    }

    private static double stored(String name, List<Block> pages) {
        RoundTrip codec = new RoundTrip(CodecCatalogue.get(name));
        return pages.stream()
                .mapToLong(page -> {
                    int length = codec.compress(page);
                    return page.isWorthStoringAs(length) ? length : page.bytes().length;
                })
                .sum();
    }
}
