package pagedyno.bench.codec;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pagedyno.bench.PageInput;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.corpus.Block;
import pagedyno.input.corpus.Reservoir;

/** Gives each block of the input to every codec, and draws the sample to time. */
final class CodecTallies {
    private static final int REPORTED_FILES = 20;

    /** Beyond this, the files that have no page in the sample are forgotten. */
    private static final int MOST_PARTS = 4 * PageInput.SAMPLE_PAGES;

    private final List<CodecTally> tallies;
    private final Counts counts;
    private Reservoir<Block> sample = new Reservoir<>(0);
    private long pages;

    CodecTallies(List<Implementation<BlockCodec>> codecs, boolean offHeap, Counts counts) {
        this.counts = counts;
        tallies = codecs.stream()
                .map(codec -> new CodecTally(codec, offHeap, counts))
                .toList();
    }

    /** Returns what takes the blocks. */
    Consumer<Block> sampling(int blocks) {
        sample = new Reservoir<>(blocks);
        return this::add;
    }

    private void add(Block block) {
        pages += block.pages();
        counts.digest(block.bytes());
        sample.offer(block);
        for (CodecTally tally : tallies) {
            tally.add(block);
            if (tally.partCount() > MOST_PARTS) {
                tally.keepOnlyFiles(Stream.concat(sample.stream(), Stream.of(block))
                        .map(Block::file)
                        .collect(toSet()));
            }
        }
    }

    /** Returns how many pages there were. */
    long report() {
        Set<String> largest = sample.stream()
                .collect(groupingBy(Block::file, TreeMap::new, Collectors.summingInt(Block::pages)))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(REPORTED_FILES)
                .map(Map.Entry::getKey)
                .collect(toSet());
        for (CodecTally tally : tallies) {
            tally.keepOnlyFiles(largest);
            tally.report(counts);
        }
        counts.setSample(sample.shuffled());
        return pages;
    }
}
