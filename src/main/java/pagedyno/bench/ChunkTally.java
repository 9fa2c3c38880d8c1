package pagedyno.bench;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import pagedyno.chunk.Chunker;
import pagedyno.chunk.cut.ChunkSizes;
import pagedyno.peer.ChunkScan;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/** One chunker's chunk sizes, and how many bytes of an edited copy it finds again. */
final class ChunkTally {
    /** An insert or a delete of up to 16 bytes comes about this often. */
    private static final int BYTES_PER_EDIT = 64 << 10;

    private final String name;
    private final int meanSize;
    private final ChunkScan scan;
    private final Chunker chunker;
    private final long[] histogram;
    private long bytes;
    private long editedBytes;
    private long foundBytes;

    ChunkTally(Case key) {
        name = key.impl();
        meanSize = key.number("meanSize");
        scan = ChunkSuite.CATALOGUE.get(name).create();
        // The vector form is counted by its scalar twin, and the C by the Java; each must give the same cuts.
        chunker = ChunkSuite.CATALOGUE.get(name.replace("-vector", "")).create().chunker(meanSize);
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
        if (scan.prepare(piece, meanSize).getAsLong() != ChunkScan.digest(chunker, piece)) {
            throw new Failure(name + " and its twin cut at different places");
        }
        long[] known = fingerprints(piece);
        Arrays.sort(known);
        for (long chunk : known) {
            histogram[(int) chunk]++;
        }
        for (long chunk : fingerprints(edited)) {
            foundBytes += Arrays.binarySearch(known, chunk) >= 0 ? (int) chunk : 0;
        }
        bytes += piece.length;
        editedBytes += edited.length;
    }

    /** Returns each chunk's CRC above its length. */
    private long[] fingerprints(byte[] data) {
        LongStream.Builder chunks = LongStream.builder();
        CRC32C crc = new CRC32C();
        for (int at = 0, size; at < data.length; at += size) {
            size = chunker.cut(data, at, data.length - at);
            crc.reset();
            crc.update(data, at, size);
            chunks.add(crc.getValue() << 32 | size);
        }
        return chunks.build().toArray();
    }

    void report(Census census) {
        long chunks = LongStream.of(histogram).sum();
        census.put(name, "inputBytes", bytes);
        census.put(name, "chunks", chunks);
        census.put(name, "meanChunkBytes", (double) bytes / (double) chunks);
        census.put(name, "p10ChunkBytes", sizeAtRank(Math.ceilDiv(chunks, 10)));
        census.put(name, "medianChunkBytes", sizeAtRank(Math.ceilDiv(chunks, 2)));
        census.put(name, "p90ChunkBytes", sizeAtRank(Math.ceilDiv(chunks * 9, 10)));
        census.put(name, "maxChunkBytes", sizeAtRank(chunks));
        census.put(name, "deduplicatedPercent", 100.0 * (double) foundBytes / (double) editedBytes);
    }

    private int sizeAtRank(long rank) {
        int size = 0;
        for (long seen = 0; seen < rank; seen += histogram[size]) {
            size++;
        }
        return size;
    }
}
