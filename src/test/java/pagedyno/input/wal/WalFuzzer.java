package pagedyno.input.wal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import pagedyno.bench.delta.DeltaPolicy;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.columnar.PageFastCodec;
import pagedyno.codec.columnar.PageSmallCodec;
import pagedyno.delta.TupleBody;
import pagedyno.harness.result.Failure;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.input.files.InputFiles;
import pagedyno.kernel.page.PageKinds;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;

/** Any bytes, as a record with a good CRC and as pages, must give neither an exception nor a hang. */
public final class WalFuzzer {
    private static final List<byte[]> SEEDS = realRecords();
    private static final List<BlockCodec> PAGE_READERS = List.of(new PageFastCodec(), new PageSmallCodec());

    private WalFuzzer() {}

    /** Each is a resource manager, an info byte and a body. */
    public static List<byte[]> seeds() {
        return SEEDS;
    }

    private static List<byte[]> realRecords() {
        try (InputStream in = new InputFiles(List.of(Path.of("src/test/resources/wal/pg17-crash")))
                .members()
                .getFirst()
                .open()) {
            ByteBuffer stream = ByteBuffer.allocate(1 << 20).order(ByteOrder.LITTLE_ENDIAN);
            for (int page = 0; page < 8; page++) {
                in.skipNBytes(page == 0 ? 40 : 24);
                stream.put(in.readNBytes(8192 - (page == 0 ? 40 : 24)));
            }
            List<byte[]> records = new ArrayList<>();
            for (int at = 0;
                    at + stream.getInt(at) <= stream.position() && stream.getInt(at) > 0;
                    at += Pages.align(stream.getInt(at))) {
                records.add(Samples.concat(
                        new byte[] {stream.get(at + 17), stream.get(at + 16)},
                        Arrays.copyOfRange(stream.array(), at + 24, at + stream.getInt(at))));
            }
            return records;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns how many records were sound. */
    static int readAsRecord(byte[] data) {
        WalWriter wal = new WalWriter();
        wal.add(data[0], data[1], Arrays.copyOfRange(data, 2, data.length));
        return read(wal.pages());
    }

    private static int read(byte[] pages) {
        try {
            return scan(pages);
        } catch (Failure refusal) {
            if (!refusal.getMessage().contains("not of 8 KB")) {
                throw refusal;
            }
            return 1;
        }
    }

    private static int scan(byte[] pages) {
        int[] count = {0};
        DeltaPolicy policy = new DeltaPolicy("delta-mask");
        UpdatePairs pairs = new UpdatePairs(
                (old, updated, _) -> policy.encodeVerified(TupleBody.of(old), TupleBody.of(updated), ""));
        WalWriter.scan(
                pages,
                record -> {
                    count[0]++;
                    pairs.accept(record);
                    IntStream.range(0, record.blockCount())
                            .mapToObj(record::block)
                            .filter(BlockReference::hasImage)
                            .forEach(block -> block.image().restore().ifPresent(WalFuzzer::readAsPage));
                },
                _ -> {});
        return count[0];
    }

    private static void readAsPage(byte[] page) {
        var _ = PageKinds.of(page);
        IntStream.rangeClosed(0, Pages.itemCount(page) + 1)
                .forEach(item -> Tuples.copy(page, item).ifPresent(TupleBody::of));
        new BlockJoiner(1, false, block -> PAGE_READERS.forEach(codec -> Codecs.compress(codec, block.bytes())))
                .page("", page, Pages.lower(page), Pages.holeLength(page));
    }

    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length >= 2) {
            var _ = readAsRecord(data);
            WalWriter wal = new WalWriter();
            wal.message(8300);
            byte[] pages = wal.pages();
            int at = (data[0] & 1) == 0 ? 40 : 8192;
            System.arraycopy(data, 1, pages, at, Math.min(data.length - 1, pages.length - at));
            var _ = read(pages);
            readAsPage(Arrays.copyOf(data, Pages.SIZE));
        }
    }
}
