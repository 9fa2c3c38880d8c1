package pagedyno.bench;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import pagedyno.codec.BlockCodec;
import pagedyno.corpus.Block;
import pagedyno.corpus.BlockJoiner;
import pagedyno.corpus.Reservoir;
import pagedyno.result.Case;
import pagedyno.result.Sizes;

/** How small, how fast and at what CPU cost does each codec make a page? */
final class CodecSuite implements Suite {
    @Override
    public Catalogue<BlockCodec> catalogue() {
        return CodecCatalogue.CATALOGUE;
    }

    @Override
    public Implementation<BlockCodec> implementation(String name) {
        return CodecCatalogue.get(name);
    }

    @Override
    public Census count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        Census census = new Census();
        int blocks = data.number("blocks");
        Reservoir<Block> reservoir = new Reservoir<>(Math.ceilDiv(PageInput.SAMPLE_PAGES, blocks));
        List<Tally> tallies = impls.stream()
                .map(name -> new Tally(implementation(name), census))
                .toList();
        BlockJoiner joiner = new BlockJoiner(blocks, data.param("hole").equals("keep"), block -> {
            reservoir.offer(block);
            census.digest(block.bytes());
            tallies.forEach(tally -> tally.add(block));
        });
        PageInput.read(data.workload(), inputs, joiner, census, progress);
        census.setSample(reservoir.shuffled());
        PageInput.noteVariety(
                data.workload(),
                census.sample().stream().mapToLong(Block::pages).sum(),
                census::note);
        tallies.forEach(tally -> tally.report(census));
        return census;
    }

    @Override
    public Operation operation(Case key, List<Block> sample) {
        return new CodecOperation(implementation(key.impl()), key.op().equals(CodecCatalogue.COMPRESS), sample);
    }

    /** One codec's sizes, counted as the server would store them. */
    private static final class Tally {
        private final String name;
        private final RoundTrip roundTrip;
        private final Map<String, Sizes> kinds = new LinkedHashMap<>();
        private long refusedPages;

        Tally(Implementation<BlockCodec> codec, Census census) {
            name = codec.name();
            roundTrip = new RoundTrip(codec);
            CodecCatalogue.nativeDecoder(codec).ifPresent(oracle -> {
                if (oracle.probe().problem() == null) {
                    roundTrip.alsoDecodeWith(oracle.create());
                } else {
                    census.note(
                            name + " was checked by its own decoder alone, as " + oracle.name() + " is unavailable.");
                }
            });
        }

        void add(Block block) {
            int length = roundTrip.compress(block.bytes());
            boolean kept = CodecOperation.isKept(name, block, length);
            refusedPages += kept ? 0 : block.pages();
            int input = block.bytes().length;
            kinds.merge(block.kind(), new Sizes(block.pages(), input, kept ? length : input), Sizes::plus);
        }

        void report(Census census) {
            Sizes total = kinds.values().stream().reduce(Sizes::plus).orElseThrow();
            census.put(name, "pages", total.pages());
            census.put(name, "inputBytes", total.inputBytes());
            census.put(name, "outputBytes", total.outputBytes());
            census.put(name, "sizeRatio", total.ratio());
            census.put(name, "refusedPages", refusedPages);
            census.put(name, "refusedPercent", 100.0 * (double) refusedPages / (double) total.pages());
            census.putKinds(name, kinds);
            if (census.sample().stream()
                    .noneMatch(block -> CodecOperation.isKept(name, block, roundTrip.compress(block.bytes())))) {
                census.markIdle(name, CodecCatalogue.DECOMPRESS);
            }
        }
    }
}
