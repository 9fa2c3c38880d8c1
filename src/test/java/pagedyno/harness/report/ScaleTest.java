package pagedyno.harness.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ScaleTest {
    @Test
    void everyAxisHasTicksThatCanBeToldApart() {
        Random random = new Random(20);
        for (int trial = 0; trial < 5000; trial++) {
            boolean log = random.nextBoolean();
            double low = log || random.nextBoolean() ? Math.pow(10, random.nextDouble(-3, 6)) : 0;
            double high = random.nextInt(5) == 0
                    ? low
                    : Math.max(low, 1e-3) * Math.pow(10, Math.pow(10, random.nextDouble(-3, 0.9)));
            int pixels = random.nextInt(280, 800);
            Scale scale = Scale.of(new Chart.Axis("", log), DoubleStream.of(low, high), 0, pixels);
            assertThat(DoubleStream.of(scale.ticks()).mapToObj(scale::label))
                    .as("%s to %s, log %s", low, high, log)
                    .hasSizeBetween(2, pixels / 30)
                    .doesNotHaveDuplicates();
            assertThat(DoubleStream.of(scale.ticks()).map(scale::place))
                    .allMatch(place -> place > -0.01 && place < pixels + 0.01);
        }
    }
}
