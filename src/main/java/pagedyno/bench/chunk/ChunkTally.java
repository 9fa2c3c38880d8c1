package pagedyno.bench.chunk;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import pagedyno.chunk.Chunker;
import pagedyno.chunk.cut.ChunkSizes;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Counts;
import pagedyno.peer.ChunkScan;

/** One chunker's chunk sizes, and how many bytes of an edited copy it finds again. */
final class ChunkTally {
    /** An insert or a delete of up to 16 bytes comes about this often. */
    private static final int BYTES_PER_EDIT = 64 << 10;

    private final String name;
    private final ToLongFunction<byte[]> scanner;
    private final Chunker chunker;
    private final long[] histogram;
    private int digest;
    private long bytes;
    private long editedBytes;
    private long foundBytes;

    ChunkTally(Case key) {
        name = key.impl();
        int meanSize = key.number("meanSize");
        ChunkScan scan = ChunkSuite.get(name).create();
        scanner = scan.scanner(meanSize);
        chunker = scan.twin(meanSize);
        histogram = new long[ChunkSizes.MAX_OVER_MEAN * meanSize + 1];
    }

    static byte[] edit(byte[] piece) {
        Random random = new Random(piece.length);
        ByteArrayOutputStream edited = new ByteArrayOutputStream();
        for (int at = 0; at < piece.length; ) {
            int kept = Math.min(piece.length - at, 1 + random.nextInt(Math.min(piece.length, 2 * BYTES_PER_EDIT)));
            edited.write(piece, at, kept);
            at += kept;
            byte[] change = new byte[1 + random.nextInt(16)];
            random.nextBytes(change);
            if (random.nextBoolean()) {
                edited.writeBytes(change);
            } else {
                at += change.length;
            }
        }
        return edited.toByteArray();
    }

    void add(byte[] piece, byte[] edited) {
        String origin = "the buffer at byte " + bytes;
        Watchdog.mark(name, origin);
        var _ = Watchdog.check(name, origin, piece, () -> count(piece, edited));
        Watchdog.rest();
    }

    /** Returns the chunks in the piece. */
    private int count(byte[] piece, byte[] edited) {
        long[] known = fingerprints(piece);
        if (scanner.applyAsLong(piece) != JavaScan.digest(chunker, piece)) {
            throw new Failure("it and its twin cut at different places");
        }
        digest = 31 * digest + Arrays.hashCode(known);
        Arrays.sort(known);
        for (long chunk : known) {
            histogram[(int) chunk]++;
        }
        for (long chunk : fingerprints(edited)) {
            foundBytes += Arrays.binarySearch(known, chunk) >= 0 ? (int) chunk : 0;
        }
        bytes += piece.length;
        editedBytes += edited.length;
        return known.length;
    }

    /** Returns each chunk's CRC above its length. */
    private long[] fingerprints(byte[] data) {
        LongStream.Builder chunks = LongStream.builder();
        CRC32C crc = new CRC32C();
        for (int at = 0, size; at < data.length; at += size) {
            size = chunker.cut(data, at, data.length - at);
            int most = Math.min(data.length - at, histogram.length - 1);
            if (size < 1 || size > most) {
                throw new Failure(
                        "it cut a chunk of " + size + " bytes at byte " + at + ", where 1 to " + most + " are allowed");
            }
            crc.reset();
            crc.update(data, at, size);
            chunks.add(crc.getValue() << 32 | size);
        }
        return chunks.build().toArray();
    }

    void report(Counts counts) {
        counts.put(name, CommonMetric.OUTPUT_DIGEST, digest & 0xFFFF_FFFFL);
        long chunks = LongStream.of(histogram).sum();
        counts.put(name, CommonMetric.INPUT_BYTES, bytes);
        counts.put(name, ChunkMetric.CHUNKS, chunks);
        counts.put(name, ChunkMetric.MEAN_CHUNK_BYTES, (double) bytes / (double) chunks);
        counts.put(name, ChunkMetric.P10_CHUNK_BYTES, sizeAtRank(Math.ceilDiv(chunks, 10)));
        counts.put(name, ChunkMetric.MEDIAN_CHUNK_BYTES, sizeAtRank(Math.ceilDiv(chunks, 2)));
        counts.put(name, ChunkMetric.P90_CHUNK_BYTES, sizeAtRank(Math.ceilDiv(chunks * 9, 10)));
        counts.put(name, ChunkMetric.MAX_CHUNK_BYTES, sizeAtRank(chunks));
        counts.put(name, ChunkMetric.DEDUPLICATED_PERCENT, 100.0 * (double) foundBytes / (double) editedBytes);
    }

    private int sizeAtRank(long rank) {
        int size = 0;
        for (long seen = 0; seen < rank; seen += histogram[size]) {
            size++;
        }
        return size;
    }
}
