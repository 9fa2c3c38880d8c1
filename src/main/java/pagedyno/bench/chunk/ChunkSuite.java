package pagedyno.bench.chunk;

import static pagedyno.harness.suite.Choice.Level.QUICK;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import me.tongfei.progressbar.ProgressBar;
import pagedyno.bench.PageInput;
import pagedyno.bench.ProductSuite;
import pagedyno.chunk.Chunker;
import pagedyno.chunk.FastCdcChunker;
import pagedyno.chunk.RabinChunker;
import pagedyno.chunk.RamChunker;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Parameter;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.input.corpus.BuiltinPages;
import pagedyno.input.corpus.Reservoir;
import pagedyno.input.corpus.WalInput;
import pagedyno.input.files.InputFiles;
import pagedyno.input.files.Member;
import pagedyno.kernel.bytes.Kernels;
import pagedyno.kernel.page.Pages;
import pagedyno.peer.ChunkScan;
import pagedyno.peer.NativeChunkers;

/** How fast does each chunker find boundaries, and how well do they survive an edit? */
public final class ChunkSuite extends ProductSuite<ChunkScan> {
    /** Data is chunked in pieces of this size, each on its own. */
    static final int PIECE = 4 << 20;

    private static final int SAMPLE_PIECES = 4;
    private static final String FAST_CDC = "chunk-fastcdc-native";
    private static final String RAM = "chunk-ram-native";

    static final Catalogue<ChunkScan> CATALOGUE = new Catalogue<>(
            "chunk",
            "Chunk boundaries: speed, chunk sizes, and what deduplicates after edits.",
            List.of(
                    java("chunk-rabin", "Rabin fingerprints over a sliding window", mean -> new RabinChunker(mean))
                            .against(FAST_CDC),
                    java("chunk-fastcdc", "gear hash, skipped minimum, two masks", mean -> new FastCdcChunker(mean))
                            .against(FAST_CDC),
                    inC(FAST_CDC, "FastCDC in our own C", NativeChunkers::fastCdc),
                    ram("chunk-ram", "cut at the first byte that reaches a maximum", false),
                    ram("chunk-ram-vector", "the same cuts, with the Vector API", true),
                    inC(RAM, "the same cuts in our own C, with AVX2 where there is any", NativeChunkers::ram)
                            .with(new Implementation.Paths(row -> NativeChunkers.ramPath(row.number("meanSize"))))),
            Choice.of(QUICK, "scan"),
            Choice.of(QUICK, "pages", "random"),
            List.of(
                    Parameter.oneOf(
                                    "meanSize",
                                    "the mean chunk size in bytes",
                                    Choice.firstOf("8192", "8", "64", "256", "1024"))
                            .taking("a power of two from 4 to 65536", ChunkSuite::meanSize),
                    PageInput.UNPACK,
                    Parameter.size(
                            "dataSize",
                            "the bytes that a pass scans",
                            "64kB",
                            "512MB",
                            Choice.firstOf("4MB", "256MB"))));

    private static Optional<String> meanSize(String value) {
        long size = NumberText.parseBytes(value);
        return Long.bitCount(size) == 1 && size >= 4 && size <= 65536
                ? Optional.of(String.valueOf(size))
                : Optional.empty();
    }

    private static Implementation<ChunkScan> java(String name, String description, IntFunction<Chunker> chunkers) {
        return Implementation.java(name, description, () -> scan(chunkers, chunkers));
    }

    private static Implementation<ChunkScan> ram(String name, String description, boolean vectors) {
        return Implementation.<ChunkScan>java(
                        name,
                        description,
                        () -> scan(mean -> new RamChunker(mean, vectors), mean -> new RamChunker(mean, false)))
                .against(RAM)
                .with(new Implementation.Paths(_ ->
                        vectors ? Kernels.vector().path() : Kernels.scalar().path()));
    }

    private static Implementation<ChunkScan> inC(String name, String description, Supplier<ChunkScan> scans) {
        return Implementation.<ChunkScan>of(name, QUICK, Binding.FFM, description, scans)
                .with(Implementation.Origin.OUR_C);
    }

    private static ChunkScan scan(IntFunction<Chunker> chunkers, IntFunction<Chunker> twins) {
        var _ = chunkers.apply(8192); // Shows at once where a class or the vectors are missing.
        return new JavaScan(chunkers, twins);
    }

    /** A user's class gets the mean size, if it has a constructor that takes one. */
    public static Implementation<ChunkScan> get(String name) {
        return CATALOGUE.getOrUsers(name, ChunkSuite.class, users -> {
            boolean takesMean = users.hasConstructor(int.class);
            users.check(Chunker.class, takesMean ? new Class<?>[] {int.class} : new Class<?>[0]);
            IntFunction<Chunker> chunkers =
                    mean -> takesMean ? users.make(Chunker.class, mean) : users.make(Chunker.class);
            return users.entry(FAST_CDC, () -> scan(chunkers, chunkers));
        });
    }

    @Override
    public Implementation<ChunkScan> implementation(String name) {
        return get(name);
    }

    @Override
    public boolean plugsIn(Class<?> type) {
        return Chunker.class.isAssignableFrom(type);
    }

    public ChunkSuite() {
        super(() -> CATALOGUE, () -> new ChunkBoundaryBenchmark(), () -> new ChunkView());
    }

    @Override
    public Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Counts counts = new Counts();
        Reservoir<Block> reservoir = new Reservoir<>(SAMPLE_PIECES);
        List<ChunkTally> tallies =
                impls.stream().map(impl -> new ChunkTally(data.withImpl(impl))).toList();
        Consumer<byte[]> next = piece -> {
            reservoir.offer(Block.of(piece));
            counts.digest(piece);
            byte[] edited = ChunkTally.edit(piece);
            tallies.forEach(tally -> tally.add(piece, edited));
        };
        if (data.workload().equals(INPUT)) {
            readFiles(inputs, PageInput.files(data, inputs), next, counts, progress);
        } else {
            next.accept(builtin(data.workload()));
        }
        counts.setSample(reservoir.shuffled());
        tallies.forEach(tally -> tally.report(counts));
        return counts;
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
    private static void readFiles(
            List<Path> inputs, InputFiles files, Consumer<byte[]> next, Counts counts, Progress progress) {
        List<String> unreadable = new ArrayList<>(files.unreadable());
        byte[] piece = new byte[PIECE];
        int filled = 0;
        long total = 0;
        try (ProgressBar bar = progress.bytes("verifying", files.bytes())) {
            for (Member file : files.members()) {
                bar.stepBy(file.fileBytes());
                try (InputStream in = file.open()) {
                    for (int read; (read = in.readNBytes(piece, filled, PIECE - filled)) > 0; ) {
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
            throw new Failure(WalInput.names(inputs) + ": holds no bytes");
        }
        if (filled > 0) {
            next.accept(Arrays.copyOf(piece, filled));
        }
        if (!unreadable.isEmpty()) {
            counts.note("Left out: " + NumberText.count(unreadable.size(), "unreadable path") + " ("
                    + unreadable.getFirst() + ").");
        }
        if (total < PIECE) {
            counts.noteOnTiming("The input has only " + NumberText.bytes((double) total)
                    + ", so timing repeats it, and may look better than it is.");
        }
    }

    @Override
    public long memoryBytes(Case key) {
        return NumberText.parseBytes(key.param("dataSize"));
    }

    @Override
    public void derive(Row row, List<Row> all, RowBuilder builder) {
        builder.metric(ChunkMetric.GIGABYTES_PER_SECOND, row.metric(CommonMetric.MEGABYTES_PER_SECOND) / 1000);
    }
}
