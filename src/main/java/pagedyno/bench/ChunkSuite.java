package pagedyno.bench;

import static java.util.stream.Collectors.joining;
import static pagedyno.bench.Choice.Level.QUICK;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.chunk.Chunker;
import pagedyno.chunk.FastCdcChunker;
import pagedyno.chunk.RabinChunker;
import pagedyno.chunk.RamChunker;
import pagedyno.corpus.Block;
import pagedyno.corpus.BlockJoiner;
import pagedyno.corpus.BuiltinPages;
import pagedyno.corpus.InputFiles;
import pagedyno.corpus.Reservoir;
import pagedyno.page.Pages;
import pagedyno.peer.ChunkScan;
import pagedyno.peer.NativeFastCdc;
import pagedyno.result.Case;
import pagedyno.result.Failure;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Run;
import pagedyno.result.Words;

/** How fast does each chunker find boundaries, and how well do they survive an edit? */
final class ChunkSuite implements Suite {
    /** Data is chunked in pieces of this size, each on its own. */
    static final int PIECE = 4 << 20;

    private static final int SAMPLE_PIECES = 4;
    private static final String NATIVE = "chunk-fastcdc-native";

    static final Catalogue<ChunkScan> CATALOGUE = new Catalogue<>(
            "chunk",
            "Chunk boundaries: speed, chunk sizes, and what deduplicates after edits.",
            List.of(
                    java("chunk-rabin", "Rabin fingerprints over a sliding window", RabinChunker::new),
                    java("chunk-fastcdc", "gear hash, skipped minimum, two masks", FastCdcChunker::new),
                    java(
                            "chunk-ram",
                            "cut at the first byte that reaches a maximum",
                            mean -> new RamChunker(mean, false)),
                    java("chunk-ram-vector", "the same cuts, with the Vector API", mean -> new RamChunker(mean, true)),
                    new Implementation<>(NATIVE, QUICK, null, "FastCDC in our own C", NativeFastCdc::new)),
            Choice.of(QUICK, "scan"),
            Choice.of(QUICK, "pages", "random"),
            List.of(
                    Parameter.oneOf(
                                    "meanSize",
                                    "the mean chunk size in bytes",
                                    Choice.firstOf("8192", "8", "64", "256", "1024"))
                            .taking(
                                    "a power of two from 4 to 65536",
                                    value -> Optional.of(Parameter.bytes(value))
                                            .filter(size -> Long.bitCount(size) == 1 && size >= 4 && size <= 65536)
                                            .map(String::valueOf)),
                    Parameter.size(
                            "dataSize",
                            "the bytes that a pass scans",
                            "64kB",
                            "512MB",
                            Choice.firstOf("4MB", "256MB"))));

    private static Implementation<ChunkScan> java(String name, String description, IntFunction<Chunker> chunkers) {
        return new Implementation<>(name, QUICK, NATIVE, description, () -> {
            var _ = chunkers.apply(4); // Shows at once where vectors are missing.
            return ChunkScan.of(chunkers);
        });
    }

    @Override
    public Catalogue<ChunkScan> catalogue() {
        return CATALOGUE;
    }

    @Override
    public Census count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Census census = new Census();
        Reservoir<Block> reservoir = new Reservoir<>(SAMPLE_PIECES);
        List<ChunkTally> tallies =
                impls.stream().map(impl -> new ChunkTally(data.withImpl(impl))).toList();
        Consumer<byte[]> next = piece -> {
            reservoir.offer(Block.of(piece));
            census.digest(piece);
            byte[] edited = ChunkTally.edit(piece);
            tallies.forEach(tally -> tally.add(piece, edited));
        };
        if (data.workload().equals(INPUT)) {
            readFiles(inputs, next, census, progress);
        } else {
            next.accept(builtin(data.workload()));
        }
        census.setSample(reservoir.shuffled());
        tallies.forEach(tally -> tally.report(census));
        return census;
    }

    private static byte[] builtin(String workload) {
        byte[] piece = new byte[PIECE];
        if (workload.equals("random")) {
            new Random(2016).nextBytes(piece);
            return piece;
        }
        Reservoir<Block> pages = new Reservoir<>(PIECE / Pages.SIZE);
        BuiltinPages.read(BuiltinPages.ALL, new BlockJoiner(1, true, pages::offer));
        ByteBuffer joined = ByteBuffer.wrap(piece);
        pages.shuffled().forEach(page -> joined.put(page.bytes()));
        return piece;
    }

    /** Reads the files as one stream of bytes. */
    private static void readFiles(List<Path> inputs, Consumer<byte[]> next, Census census, Progress progress) {
        InputFiles files = new InputFiles(inputs);
        List<String> unreadable = new ArrayList<>(files.unreadable());
        byte[] piece = new byte[PIECE];
        int filled = 0;
        long total = 0;
        try (ProgressBar bar = progress.bytes("verifying", files.bytes())) {
            for (Path file : files.files()) {
                try (InputStream in = Files.newInputStream(file)) {
                    for (int read; (read = in.readNBytes(piece, filled, PIECE - filled)) > 0; bar.stepBy(read)) {
                        total += read;
                        filled = (filled + read) % PIECE;
                        if (filled == 0) {
                            next.accept(piece.clone());
                        }
                    }
                } catch (IOException e) {
                    unreadable.add(file + ": " + Failure.reason(e));
                }
            }
        }
        if (total == 0) {
            throw new Failure(inputs.stream().map(Path::toString).collect(joining(", ")) + ": holds no bytes");
        }
        if (filled > 0) {
            next.accept(Arrays.copyOf(piece, filled));
        }
        if (!unreadable.isEmpty()) {
            census.note("Left out: " + Words.count(unreadable.size(), "unreadable path") + " (" + unreadable.getFirst()
                    + ").");
        }
        if (total < PIECE) {
            census.note("The input has only " + Words.bytes((double) total)
                    + ", so timing repeats it, and may look better than it is.");
        }
    }

    @Override
    public Operation operation(Case key, List<Block> sample) {
        return new ChunkOperation(key, sample);
    }

    @Override
    public void derive(Row row, Run run, RowBuilder builder) {
        builder.metric("gigabytesPerSecond", row.metric("megabytesPerSecond") / 1000);
    }
}
