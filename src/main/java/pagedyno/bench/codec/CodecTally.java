package pagedyno.bench.codec;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Part;
import pagedyno.harness.result.Sizes;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.input.corpus.Block;

/** One codec's sizes, counted as the server would store them. Where another defines its format, that one checks it. */
final class CodecTally {
    private final Implementation<BlockCodec> codec;
    private final RoundTrip roundTrip;
    private final Map<Part, Sizes> parts = new LinkedHashMap<>();

    /** Compresses for the codec's decoder. Our Java is spared that here, since its tests do it. */
    private @Nullable RoundTrip original;

    private final CRC32C written = new CRC32C();
    private Sizes total = Sizes.of(0, 0, 0);
    private long refusedPages;
    private long blocks;
    private long identicalBlocks;

    CodecTally(Implementation<BlockCodec> codec, boolean offHeap, Counts counts) {
        this.codec = codec;
        roundTrip = new RoundTrip(offHeap ? codec.wrapped(OffHeapCalls::new) : codec);
        if (codec.format() == null) {
            // Our own format is defined by its Java. Where the same build has it in C too, that must read it.
            String twin = CodecCatalogue.SAME_IN_C.get(codec.name());
            if (twin != null && CodecCatalogue.get(twin).probe().problem() == null) {
                roundTrip.alsoDecodeWith(CodecCatalogue.get(twin).create());
            }
            return;
        }
        Implementation<BlockCodec> definer = CodecCatalogue.get(codec.format());
        if (definer.probe().problem() != null) {
            counts.put(codec.name(), CommonMetric.UNVERIFIED, 1);
            counts.note(
                    codec.name() + " was checked by its own decoder alone, as " + definer.name() + " is unavailable.");
            return;
        }
        roundTrip.alsoDecodeWith(definer.create());
        original = codec.isOurJava() ? null : new RoundTrip(definer);
    }

    void add(Block block) {
        Watchdog.mark(codec.name(), block.origin());
        int length = roundTrip.compress(block);
        if (original != null) {
            compareWith(original, block, length);
        }
        Watchdog.rest();
        written.update(roundTrip.output(Math.max(0, length)));
        boolean kept = roundTrip.keeps(block, length);
        refusedPages += kept ? 0 : block.pages();
        int input = block.bytes().length;
        Sizes sizes = Sizes.of(block.pages(), input, kept ? length : input);
        block.parts().forEach(part -> parts.merge(part, sizes, Sizes::plus));
        total = total.plus(sizes);
    }

    int partCount() {
        return parts.size();
    }

    void keepOnlyFiles(Set<String> names) {
        parts.keySet().removeIf(part -> part.by() == Part.By.FILE && !names.contains(part.name()));
    }

    private void compareWith(RoundTrip definer, Block block, int length) {
        int theirLength = definer.compress(block);
        byte[] theirs = definer.output(Math.max(0, theirLength));
        blocks++;
        if (length == theirLength && Arrays.equals(theirs, roundTrip.output(theirs.length))) {
            identicalBlocks++;
        } else if (theirLength != BlockCodec.REFUSED) {
            String reader = codec.name() + ", reading what " + codec.format() + " wrote";
            var _ = Watchdog.check(reader, block.origin(), block.bytes(), () -> {
                roundTrip.checkDecodes(theirs, 0, theirLength, block.bytes());
                return theirLength;
            });
        }
    }

    void report(Counts counts) {
        String name = codec.name();

        counts.put(name, CodecMetric.PAGES, total.pages());
        counts.put(name, CommonMetric.INPUT_BYTES, total.inputBytes());
        counts.put(name, CommonMetric.OUTPUT_BYTES, total.outputBytes());
        counts.put(name, CommonMetric.OUTPUT_DIGEST, written.getValue());
        counts.put(name, CommonMetric.SIZE_RATIO, total.ratio());
        counts.put(name, CodecMetric.REFUSED_PAGES, refusedPages);
        counts.put(name, CodecMetric.REFUSED_PERCENT, 100.0 * (double) refusedPages / (double) total.pages());
        if (blocks > 0 && !codec.has(CodecCatalogue.Lacks.COMPRESS)) {
            counts.put(name, CodecMetric.IDENTICAL_PERCENT, 100.0 * (double) identicalBlocks / (double) blocks);
        }
        counts.putParts(name, parts);
    }
}
