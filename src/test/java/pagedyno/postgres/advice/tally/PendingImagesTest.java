package pagedyno.postgres.advice.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PendingImagesTest {
    @Test
    void pastItsRoomItKeepsAFairSampleOfThePages() {
        PendingImages pending = new PendingImages(1 << 12);
        long[] hashes = new SplittableRandom(1).longs(200_000).toArray();
        LongStream.of(hashes).forEach(hash -> pending.put(hash, 0, 100));
        long kept = LongStream.of(hashes)
                .filter(hash -> PendingImages.length(pending.get(hash)) == 100)
                .count();
        assertThat(kept).isLessThanOrEqualTo(1 << 11);
        assertThat(kept * pending.weight()).isCloseTo(hashes.length, withinPercentage(8));
    }
}
