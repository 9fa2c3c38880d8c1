package pagedyno.bench;

import static pagedyno.bench.Choice.Level.QUICK;
import static pagedyno.bench.Choice.Level.TIMED;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import pagedyno.corpus.Block;
import pagedyno.corpus.BlockJoiner;
import pagedyno.corpus.BuiltinPages;
import pagedyno.corpus.Reservoir;
import pagedyno.history.ChainFinder;
import pagedyno.history.MatchFinder;
import pagedyno.history.MatchTally;
import pagedyno.history.PositionHash;
import pagedyno.history.SlotFinder;
import pagedyno.page.PageKinds;
import pagedyno.page.Pages;
import pagedyno.page.Tuples;
import pagedyno.peer.NativeHistory;
import pagedyno.result.Case;
import pagedyno.result.Failure;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Run;

/** What does a history table cost to fill and to search, and how good are the matches that it finds? */
final class HashSuite implements Suite {
    static final String TUPLES = "tuples";

    private static final String NATIVE = "hash-native";

    static final Catalogue<MatchFinder.Factory> CATALOGUE = new Catalogue<>(
            "hash",
            "History tables alone: the cost of a hash, and the size that it leads to.",
            List.of(
                    new Implementation<MatchFinder.Factory>(
                            "hash-pglz",
                            QUICK,
                            NATIVE,
                            "pglz's shift-and-XOR hash, with chains",
                            () -> ChainFinder::new),
                    oneSlot("hash-multiply", "a multiplicative hash, one slot", PositionHash::multiplicative),
                    oneSlot("hash-crc32c", "CRC-32C by tables, one slot", PositionHash::crc32c),
                    oneSlot("hash-rolling", "the chunkwise encoder's rolling hash, one slot", PositionHash::rolling),
                    oneSlot("hash-vector", "the multiplicative hash, many positions at once", PositionHash::vector),
                    new Implementation<>(NATIVE, QUICK, null, "pglz's loop in our own C", NativeHistory::new)),
            Choice.of(QUICK, "insert", "match"),
            Choice.join(PageInput.WORKLOADS, Choice.of(TIMED, TUPLES)),
            List.of(
                    Parameter.number(
                            "bits", "the table has 2^bits buckets", 8, 16, Choice.firstOf("13", "8", "10", "16")),
                    Parameter.oneOf(
                                    "reset",
                                    "how insert empties the table",
                                    Choice.join(Choice.of(QUICK, "clear"), Choice.of(TIMED, "stamp")))
                            .onlyFor((op, _) -> op.equals("insert"))));

    /** Each of these must find exactly the matches of the other. */
    private static final Map<String, String> TWINS = Map.of(NATIVE, "hash-pglz", "hash-vector", "hash-multiply");

    private static Implementation<MatchFinder.Factory> oneSlot(
            String name, String description, Supplier<PositionHash> hashes) {
        return new Implementation<>(name, QUICK, NATIVE, description, () -> {
            PositionHash hash = hashes.get();
            return (bits, stamped) -> new SlotFinder(hash, bits, stamped);
        });
    }

    @Override
    public Catalogue<MatchFinder.Factory> catalogue() {
        return CATALOGUE;
    }

    @Override
    public boolean refills(Case key) {
        return key.op().equals("match");
    }

    static MatchFinder finder(Case key) {
        return CATALOGUE
                .get(key.impl())
                .create()
                .create(key.number("bits"), "stamp".equals(key.params().get("reset")));
    }

    @Override
    public Census count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Census census = new Census();
        Reservoir<Block> reservoir = new Reservoir<>(PageInput.SAMPLE_PAGES);
        List<Tally> tallies =
                impls.stream().map(impl -> new Tally(data.withImpl(impl))).toList();
        Consumer<Block> next = block -> {
            reservoir.offer(block);
            census.digest(block.bytes());
            tallies.forEach(tally -> tally.add(block.bytes()));
        };
        if (data.workload().equals(TUPLES)) {
            builtinTuples().forEach(next);
        } else {
            PageInput.read(data.workload(), inputs, new BlockJoiner(1, false, next), census, progress);
        }
        census.setSample(reservoir.shuffled());
        PageInput.noteVariety(data.workload(), census.sample().size(), census::note);
        tallies.forEach(tally -> tally.report(census));
        return census;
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
    public Operation operation(Case key, List<Block> sample) {
        return new HashOperation(key, sample, refills(key));
    }

    @Override
    public void derive(Row row, Run run, RowBuilder builder) {
        builder.metric(
                "nanosPerByte",
                row.cpuNanos() * row.metric("operationsPerSecond") / row.metric("megabytesPerSecond") / 1e6);
    }

    private static final class Tally {
        private final Case key;
        private final MatchFinder finder;
        private final MatchFinder twin;
        private long blocks;
        private long inputBytes;
        private long outputBytes;
        private long positions;
        private long bucketsUsed;
        private int longestChain;

        Tally(Case key) {
            this.key = key;
            finder = finder(key);
            twin = CATALOGUE
                    .get(TWINS.getOrDefault(key.impl(), key.impl()))
                    .create()
                    .create(key.number("bits"), false);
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
            inputBytes += block.length;
            outputBytes += MatchTally.size(matches);
            for (int rank : finder.ranks()) {
                positions++;
                bucketsUsed += rank == 0 ? 1 : 0;
                longestChain = Math.max(longestChain, rank + 1);
            }
        }

        void report(Census census) {
            census.put(key.impl(), "blocks", blocks);
            census.put(key.impl(), "inputBytes", inputBytes);
            census.put(key.impl(), "outputBytes", outputBytes);
            census.put(key.impl(), "sizeRatio", (double) outputBytes / (double) inputBytes);
            census.put(
                    key.impl(),
                    "bucketUsePercent",
                    100.0 * (double) bucketsUsed / (double) (blocks << key.number("bits")));
            census.put(key.impl(), "meanChain", (double) positions / (double) bucketsUsed);
            census.put(key.impl(), "longestChain", longestChain);
        }
    }
}
