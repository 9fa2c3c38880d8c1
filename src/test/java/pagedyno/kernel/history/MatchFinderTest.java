package pagedyno.kernel.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import pagedyno.codec.BlockCodec;
import pagedyno.codec.pglz.PglzCodec;
import pagedyno.input.corpus.Block;
import pagedyno.peer.NativeHistory;
import pagedyno.support.Codecs;
import pagedyno.support.Samples;

class MatchFinderTest {
    private static long parse(MatchFinder finder, byte[] earlier, byte[] block) {
        finder.insert(earlier);
        finder.insert(block);
        return finder.match();
    }

    @Property(seed = "1", tries = 300)
    void twinsFindTheSameMatches(
            @ForAll long seed, @ForAll @IntRange(min = 8, max = 16) int bits, @ForAll boolean stamped) {
        Random random = new Random(seed);
        byte[] earlier = Samples.repeats(8192, random);
        byte[] block = Samples.repeats(24 + random.nextInt(8168), random);
        assertThat(parse(new ChainFinder(bits, stamped), earlier, block))
                .isEqualTo(parse(new NativeHistory().create(bits, !stamped), block, block));
        assertThat(parse(new SlotFinder(PositionHash.vector(), bits, stamped), earlier, block))
                .isEqualTo(parse(new SlotFinder(PositionHash.multiplicative(), bits, !stamped), block, block));
    }

    @Test
    void pglzsTableLeadsToTheSizeOfPglz() {
        MatchFinder finder = new ChainFinder(13, false);
        BlockCodec pglz = new PglzCodec();
        Samples.PAGES.stream()
                .map(Block::bytes)
                .filter(page -> page.length >= 1024)
                .forEach(page -> Codecs.compress(pglz, page)
                        .ifPresent(block -> assertThat(MatchTally.size(parse(finder, page, page)))
                                .isEqualTo(block.length)));
    }
}
