package pagedyno.postgres.advice.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PageSampleTest {
    @Test
    void thePagesThatAreKeptStandForAll() {
        PageSample<Integer> sample = new PageSample<>(2000);
        long[] hashes = new Random(1).longs(100_000).toArray();
        Arrays.stream(hashes).forEach(hash -> sample.put(hash, 1));
        assertThat(sample.values()).hasSizeLessThanOrEqualTo(2000);
        assertThat(sample.weight()
                        * Arrays.stream(hashes)
                                .filter(hash -> sample.remove(hash) != null)
                                .count())
                .isCloseTo(100_000, withinPercentage(8));
        assertThat(sample.isEmpty()).isTrue();
    }
}
