package pagedyno.bench.hash;

import static java.util.Objects.requireNonNullElse;
import static pagedyno.harness.suite.Choice.Level.QUICK;
import static pagedyno.harness.suite.Choice.Level.TIMED;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import pagedyno.bench.PageInput;
import pagedyno.bench.ProductSuite;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.suite.Catalogue;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Parameter;
import pagedyno.harness.suite.Selection;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.BlockJoiner;
import pagedyno.input.corpus.BuiltinPages;
import pagedyno.input.corpus.Reservoir;
import pagedyno.kernel.bytes.Kernels;
import pagedyno.kernel.history.ChainFinder;
import pagedyno.kernel.history.GreedyFinder;
import pagedyno.kernel.history.MatchFinder;
import pagedyno.kernel.history.MatchTally;
import pagedyno.kernel.history.PositionHash;
import pagedyno.kernel.history.SlotFinder;
import pagedyno.kernel.page.PageKinds;
import pagedyno.kernel.page.Pages;
import pagedyno.kernel.page.Tuples;
import pagedyno.peer.NativeHistory;

/** What does a history table cost to fill and to search, and how good are the matches that it finds? */
public final class HashSuite extends ProductSuite<MatchFinder.Factory> {
    static final String TUPLES = "tuples";
    static final String MATCH = "match";
    static final String GREEDY = "hash-greedy";

    private static final String NATIVE = "hash-native";

    static final Catalogue<MatchFinder.Factory> CATALOGUE = new Catalogue<>(
            "hash",
            "History tables alone: the cost of a hash, and the size that it leads to.",
            List.of(
                    java("hash-pglz", "pglz-pure's table: a shift-and-XOR hash, with chains", () -> ChainFinder::new),
                    java(
                                    GREEDY,
                                    "the sweep of lz4-pure and snappy-pure, which inserts as it matches",
                                    () -> (_, _) -> new GreedyFinder())
                            .with(Shape.FIXED),
                    oneSlot("hash-multiply", "a multiplicative hash", PositionHash::multiplicative),
                    oneSlot("hash-crc32c", "CRC-32C by tables", PositionHash::crc32c),
                    oneSlot("hash-rolling", "the chunkwise encoder's rolling hash", PositionHash::rolling),
                    oneSlot("hash-vector", "the multiplicative hash in vectors", PositionHash::vector)
                            .writing("hash-multiply")
                            .with(new Implementation.Paths(_ -> Kernels.vector().path())),
                    Implementation.<MatchFinder.Factory>of(
                                    NATIVE, QUICK, Binding.JNA, "pglz's loop in our own C", NativeHistory::new)
                            .writing("hash-pglz")
                            .with(Implementation.Origin.OUR_C)),
            Choice.of(QUICK, "insert", MATCH),
            Lists.concat(PageInput.WORKLOADS, Choice.of(TIMED, TUPLES)),
            List.of(
                    Parameter.number(
                            "bits", "the table has 2^bits buckets", 8, 16, Choice.firstOf("13", "8", "10", "16")),
                    Parameter.oneOf(
                                    "reset",
                                    "how insert empties the table",
                                    Lists.concat(Choice.of(QUICK, "clear"), Choice.of(TIMED, "stamp")))
                            .onlyFor((op, _) -> op.equals("insert"))));

    enum Shape implements Implementation.Trait {
        /** One slot a bucket, in a table that no codec uses. It is there to compare hashes. */
        FOR_COMPARISON,
        /** It has no separate insert, and takes no notice of {@code bits}. */
        FIXED
    }

    private static Implementation<MatchFinder.Factory> java(
            String name, String description, Supplier<MatchFinder.Factory> factory) {
        return Implementation.java(name, description, factory).against(NATIVE);
    }

    private static Implementation<MatchFinder.Factory> oneSlot(
            String name, String description, Supplier<PositionHash> hashes) {
        return java(name, "for comparison only: " + description, () -> {
                    PositionHash hash = hashes.get();
                    return (bits, stamped) -> new SlotFinder(hash, bits, stamped);
                })
                .with(Shape.FOR_COMPARISON);
    }

    public HashSuite() {
        super(() -> CATALOGUE, () -> new HistoryHashBenchmark(), () -> new HashView());
    }

    @Override
    public boolean includes(Case key, Selection selection) {
        return !implementation(key.impl()).has(Shape.FIXED)
                || (key.op().equals(MATCH) && !selection.params().containsKey("bits"));
    }

    static MatchFinder finder(Case key) {
        MatchFinder.Factory factory = CATALOGUE.get(key.impl()).create();
        return factory.create(key.number("bits"), "stamp".equals(key.params().get("reset")));
    }

    @Override
    public Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Counts counts = new Counts();
        Reservoir<Block> reservoir = new Reservoir<>(PageInput.SAMPLE_PAGES);
        List<Tally> tallies =
                impls.stream().map(impl -> new Tally(data.withImpl(impl))).toList();
        Consumer<Block> next = block -> {
            reservoir.offer(block);
            counts.digest(block.bytes());
            tallies.forEach(tally -> tally.add(block.bytes()));
        };
        if (data.workload().equals(TUPLES)) {
            builtinTuples().forEach(next);
        } else {
            PageInput.read(data, inputs, new BlockJoiner(1, false, next), "", counts, progress);
        }
        counts.setSample(reservoir.shuffled());
        PageInput.noteVariety(data.workload(), counts.sample().size(), "block", counts::noteOnTiming);
        tallies.forEach(tally -> tally.report(counts));
        return counts;
    }

    private static List<Block> builtinTuples() {
        Reservoir<Block> tuples = new Reservoir<>(PageInput.SAMPLE_PAGES);
        BlockJoiner pages = new BlockJoiner(1, true, page -> {
            for (int item = 1;
                    PageKinds.of(page.bytes()).equals("heap") && item <= Pages.itemCount(page.bytes());
                    item++) {
                Tuples.copy(page.bytes(), item).map(Block::of).ifPresent(tuples::offer);
            }
        });
        List.of("pgbench", "heap", "catalog").forEach(kind -> BuiltinPages.read(kind, pages));
        return tuples.shuffled();
    }

    @Override
    public void derive(Row row, List<Row> all, RowBuilder builder) {
        builder.metric(HashMetric.NANOS_PER_BYTE, row.cpuNanos() / row.inputBytes());
    }

    private static final class Tally {
        private final Case key;
        private final MatchFinder finder;
        private final MatchFinder twin;
        private int digest;
        private long blocks;
        private long inputBytes;
        private long outputBytes;
        private long positions;
        private long bucketsUsed;
        private int longestChain;

        Tally(Case key) {
            this.key = key;
            finder = finder(key);
            String definer = requireNonNullElse(CATALOGUE.get(key.impl()).format(), key.impl());
            twin = finder(key.withImpl(definer).withParam("reset", "clear"));
        }

        void add(byte[] block) {
            finder.insert(block);
            twin.insert(block);
            long matches = finder.match();
            if (matches != twin.match()) {
                throw new Failure(
                        key.impl() + " and its twin found different matches in a " + block.length + "-byte block");
            }
            blocks++;
            digest = 31 * digest + Long.hashCode(matches);
            inputBytes += block.length;
            outputBytes += MatchTally.size(matches);
            for (int rank : finder.ranks()) {
                positions++;
                bucketsUsed += rank == 0 ? 1 : 0;
                longestChain = Math.max(longestChain, rank + 1);
            }
        }

        void report(Counts counts) {
            counts.put(key.impl(), CommonMetric.OUTPUT_DIGEST, digest & 0xFFFF_FFFFL);
            counts.put(key.impl(), HashMetric.BLOCKS, blocks);
            counts.put(key.impl(), CommonMetric.INPUT_BYTES, inputBytes);
            counts.put(key.impl(), CommonMetric.OUTPUT_BYTES, outputBytes);
            counts.put(key.impl(), CommonMetric.SIZE_RATIO, (double) outputBytes / (double) inputBytes);
            if (positions == 0) {
                return;
            }
            long buckets = blocks << key.number("bits");
            counts.put(key.impl(), HashMetric.BUCKET_USE_PERCENT, 100.0 * (double) bucketsUsed / (double) buckets);
            counts.put(key.impl(), HashMetric.MEAN_CHAIN, (double) positions / (double) bucketsUsed);
            counts.put(key.impl(), HashMetric.LONGEST_CHAIN, longestChain);
        }
    }
}
