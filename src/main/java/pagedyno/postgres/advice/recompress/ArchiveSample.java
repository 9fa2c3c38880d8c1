package pagedyno.postgres.advice.recompress;

import static java.util.Objects.requireNonNull;
import static pagedyno.kernel.bytes.LittleEndian.putInt;
import static pagedyno.kernel.bytes.LittleEndian.putLong;
import static pagedyno.kernel.bytes.LittleEndian.putU16;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import pagedyno.codec.BlockCodec;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.input.corpus.Reservoir;
import pagedyno.input.wal.BlockReference;
import pagedyno.input.wal.Compression;
import pagedyno.input.wal.Image;
import pagedyno.input.wal.WalFormat;
import pagedyno.input.wal.WalRecord;
import pagedyno.kernel.page.Pages;
import pagedyno.postgres.advice.answer.WalSummary;

/**
 * What remains of each setting once an archiver has packed the segments. It keeps some stretches of records, writes them
 * anew under each setting, and packs them. Those that follow few images and those that follow many are sampled apart.
 */
public final class ArchiveSample {
    public static final List<String> PACKERS = List.of("lz4", "zstd", "gzip");

    /** Twice zstd's window, so that a stretch's cold start counts for little. */
    private static final int STRETCH_BYTES = 4 << 20;

    private static final int KEPT_OF_A_KIND = 5;
    private static final int KINDS = 3;
    private static final int GZIP_SLICE = 256 << 10;
    private static final int GZIP_BYTES = 2 << 20;

    /** Of a segment's zeros after a switch, each packer leaves about this share. */
    private static final Map<String, Double> OF_ZEROS = Map.of("lz4", 1 / 255.0, "zstd", 0.0, "gzip", 1 / 1030.0);

    private final List<Reservoir<Stretch>> kept = Stream.generate(() -> new Reservoir<Stretch>(KEPT_OF_A_KIND))
            .limit(KINDS)
            .toList();
    private final long[] bytesByKind = new long[KINDS];
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final WalFormat format;
    private Stretch stretch = new Stretch();

    /** The stratum of the open stretch, and whether it was drawn. Only then are its records copied. The first has its own kind. */
    private int stratum = -1;

    private boolean drawn = true;

    /** An image, with where its header and its bytes lie in the stretch. */
    private record Place(int headerAt, int at, Image image) {}

    private static final class Stretch {
        final IntStream.Builder ends = IntStream.builder();
        final List<Place> places = new ArrayList<>();
        int[] recordEnds = {};
        byte[] bytes = {};
        long lsn;

        /** Its record bytes, and those of its images, without compression. */
        long plainBytes;

        long imageBytes;
    }

    public ArchiveSample(WalFormat format) {
        this.format = format;
    }

    public void add(WalRecord record) {
        stretch.lsn = stretch.plainBytes == 0 ? record.lsn() : stretch.lsn;
        stretch.plainBytes += record.length();
        for (int i = 0; i < record.blockCount(); i++) {
            BlockReference block = record.block(i);
            if (block.hasImage()) {
                if (drawn) {
                    stretch.places.add(new Place(
                            bytes.size() + record.imageHeaderOffset(block),
                            bytes.size() + record.imageOffset(block),
                            block.image()));
                }
                stretch.plainBytes += block.bytesSaved();
                stretch.imageBytes += block.rawLength();
            }
        }
        if (drawn) {
            record.copyTo(bytes);
            stretch.ends.add(bytes.size());
        }
        if (stretch.plainBytes >= STRETCH_BYTES) {
            endStretch();
        }
    }

    private void endStretch() {
        int kind = (int) (KINDS * stretch.imageBytes / (stretch.plainBytes + 1));
        if (stratum < 0) {
            stratum = kind;
            drawn = kept.get(kind).takesNext();
        }
        bytesByKind[stratum] += stretch.plainBytes;
        if (drawn) {
            stretch.bytes = bytes.toByteArray();
            stretch.recordEnds = stretch.ends.build().toArray();
            kept.get(stratum).put(stretch);
        }
        stratum = kind;
        drawn = kept.get(stratum).takesNext();
        stretch = new Stretch();
        bytes.reset();
    }

    /** By each setting that was tried, and then by packer. */
    public Map<String, Map<String, Long>> remains(Map<String, WalSummary.Setting> settings) {
        if (stretch.plainBytes > 0) {
            endStretch();
        }
        Map<String, Map<String, Long>> packed = new LinkedHashMap<>();
        for (Compression method : Compression.values()) {
            Long padding = requireNonNull(settings.get(method.toString())).paddingBytes();
            if (padding != null) {
                packed.put(method.toString(), remains(Candidate.of(method), padding));
            }
        }
        return packed;
    }

    /** The padding is that which the setting's WAL has after segment switches. */
    private Map<String, Long> remains(Candidate setting, long paddingBytes) {
        Map<String, Long> remains = new LinkedHashMap<>();
        PACKERS.forEach(packer ->
                remains.put(packer, Math.round((double) paddingBytes * requireNonNull(OF_ZEROS.get(packer)))));
        BlockCodec codec = setting.codec().create();
        for (int kind = 0; kind < KINDS; kind++) {
            List<Stretch> sample = kept.get(kind).shuffled().stream()
                    .sorted(Comparator.comparingLong(one -> one.lsn))
                    .toList();
            if (!sample.isEmpty()) {
                ByteArrayOutputStream wal = new ByteArrayOutputStream();
                sample.forEach(one -> rewrite(one, requireNonNull(setting.setting()), codec, wal));
                double scale = (double) bytesByKind[kind]
                        / (double)
                                sample.stream().mapToLong(one -> one.plainBytes).sum();
                byte[] segments = wal.toByteArray();
                List<Long> sizes = PACKERS.parallelStream()
                        .map(packer -> Math.round(
                                scale * (packer.equals("gzip") ? gzipped(segments) : (double) pack(packer, segments))))
                        .toList();
                IntStream.range(0, sizes.size()).forEach(i -> remains.merge(PACKERS.get(i), sizes.get(i), Long::sum));
            }
        }
        return remains;
    }

    /** The CRCs stay as they are, which are as random as the right ones. */
    private void rewrite(Stretch one, Compression setting, BlockCodec codec, ByteArrayOutputStream wal) {
        long previous = one.lsn;
        for (int index = 0, from = 0, next = 0; index < one.recordEnds.length; from = one.recordEnds[index++]) {
            ByteArrayOutputStream rebuilt = new ByteArrayOutputStream();
            int done = from;
            Map<Integer, Integer> lengths = new HashMap<>();
            for (; next < one.places.size() && one.places.get(next).at < one.recordEnds[index]; next++) {
                Place place = one.places.get(next);
                byte[] stored = store(place.image, setting, codec);
                rebuilt.write(one.bytes, done, place.at - done);
                rebuilt.writeBytes(stored);
                lengths.put(place.headerAt - from, stored.length);
                done = place.at + place.image.stored().length;
            }
            rebuilt.write(one.bytes, done, one.recordEnds[index] - done);
            byte[] record = Arrays.copyOf(rebuilt.toByteArray(), Pages.align(rebuilt.size()));
            lengths.forEach((at, length) -> putU16(record, at, length));
            putInt(record, 0, rebuilt.size());
            putLong(record, Long.BYTES, previous);
            previous = (one.lsn & -Pages.SIZE) + wal.size();
            appendPaged(record, previous, wal);
        }
    }

    private void appendPaged(byte[] record, long lsn, ByteArrayOutputStream wal) {
        for (int at = 0, count; at < record.length; at += count) {
            if (wal.size() % Pages.SIZE == 0) {
                wal.writeBytes(
                        format.pageHeader((lsn + at + Pages.SIZE / 2) & -Pages.SIZE, at == 0 ? 0 : record.length - at));
            }
            count = Math.min(record.length - at, Pages.SIZE - wal.size() % Pages.SIZE);
            wal.write(record, at, count);
        }
    }

    private static byte[] store(Image image, Compression setting, BlockCodec codec) {
        List<Block> cut = new ArrayList<>();
        if (image.compression() != setting) {
            image.restore()
                    .ifPresent(page ->
                            new BlockJoiner(1, false, cut::add).page("", page, image.holeOffset(), image.holeLength()));
        }
        if (cut.isEmpty()) {
            return image.stored();
        }
        byte[] raw = cut.getFirst().bytes();
        byte[] packed = new byte[codec.maxCompressedLength(raw.length)];
        int length = codec.compress(raw, 0, raw.length, packed, 0);
        return cut.getFirst().isWorthStoringAs(length) ? Arrays.copyOf(packed, length) : raw;
    }

    /** gzip is slow, and looks only 32 KB back. So it packs an even choice of slices, and lz4 tells what share those are. */
    private double gzipped(byte[] wal) {
        ByteArrayOutputStream slices = new ByteArrayOutputStream();
        for (int at = 0, step = GZIP_SLICE * Math.ceilDiv(wal.length, GZIP_BYTES); at < wal.length; at += step) {
            slices.write(wal, at, Math.min(GZIP_SLICE, wal.length - at));
        }
        byte[] sample = slices.toByteArray();
        return (double) pack("gzip", sample) * (double) pack("lz4", wal) / (double) pack("lz4", sample);
    }

    /** Each segment on its own, as the command of that name packs it by default. */
    private long pack(String packer, byte[] wal) {
        CountingOutputStream size = new CountingOutputStream(OutputStream.nullOutputStream());
        for (int at = 0; at < wal.length; at += format.segmentSize()) {
            try (OutputStream out = switch (packer) {
                case "lz4" -> new LZ4FrameOutputStream(CloseShieldOutputStream.wrap(size));
                case "zstd" -> new ZstdOutputStreamNoFinalizer(CloseShieldOutputStream.wrap(size), 3);
                default -> new GZIPOutputStream(CloseShieldOutputStream.wrap(size), 1 << 16);
            }) {
                out.write(wal, at, Math.min(format.segmentSize(), wal.length - at));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return size.getByteCount();
    }
}
