package pagedyno.postgres.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.harness.host.Machine;
import pagedyno.harness.result.Failure;
import pagedyno.input.corpus.WalInput;
import pagedyno.input.wal.WalArchive;
import pagedyno.input.wal.WalWriter;
import pagedyno.kernel.page.Pages;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.recompress.Sampling;
import pagedyno.postgres.advice.tally.Breakdown;
import pagedyno.postgres.advice.tally.Clock;

/** WAL that invites a wrong figure. */
class MisleadingWalTest {
    private static final long SECOND = 1_000_000;

    @TempDir
    Path folder;

    private final WalWriter wal = new WalWriter();

    private void images(int count) {
        IntStream.range(0, count).forEach(block -> wal.image(block, Pages.SIZE, 4000));
    }

    private WalArchive archive() throws IOException {
        var _ = wal.write(folder);
        return WalInput.open(List.of(folder), _ -> {});
    }

    private WalAnalysis analyse(double share) throws IOException {
        WalAnalysis analysis = new WalAnalysis(archive(), WalAnalysis.Options.of(List.of("lz4"), share));
        assertThat(analysis.read(0, Long.MAX_VALUE, _ -> {})).isTrue();
        return analysis;
    }

    private static WalAnswer answer(WalAnalysis analysis) {
        return analysis.result(Machine.describe("")).details(WalAnswer.class);
    }

    private double imagesPerSecond() throws IOException {
        Breakdown breakdown = new Breakdown();
        Clock clock = new Clock();
        var _ = archive()
                .read(
                        record -> {
                            breakdown.add(record);
                            clock.add(record, breakdown.total);
                        },
                        _ -> {},
                        _ -> {});
        return clock.imagesPerSecond(breakdown.total);
    }

    @Test
    void aRateTakesItsImagesAndItsTimeFromOneStretch() throws IOException {
        wal.commit(SECOND);
        images(100);
        wal.commit(11 * SECOND);
        images(50);
        assertThat(imagesPerSecond()).isEqualTo(10);
        images(500);
        assertThat(imagesPerSecond()).as("beside a transaction that stays open").isNaN();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.3})
    void paddingIsShownApartAndOnce(double share) throws IOException {
        for (int segment = 0; segment < 3; segment++) {
            images(40);
            wal.switchSegment();
        }
        wal.commit(SECOND);
        WalSummary summary = analyse(share).summary();
        WalSummary.Setting lz4 = summary.settings().get("lz4");
        assertThat(lz4.walBytes()).isEqualTo(summary.walBytes());
        assertThat(lz4.recordBytes() + lz4.paddingBytes()).isCloseTo(lz4.walBytes(), withinPercentage(0.1));
        assertThat(summary.recommendation().setting()).isEqualTo("lz4");
    }

    @Test
    void theLeverAndTheSettingGiveOneSaving() throws IOException {
        images(100);
        WalAnalysis analysis = analyse(1);
        assertThat(answer(analysis).levers().getFirst().savingPercent())
                .isCloseTo(analysis.summary().settings().get("lz4").savingPercent(), within(1e-9));
    }

    @Test
    void filesThatAreNearlyAllPaddingGetNoAdviceOnTheirRecords() throws IOException {
        for (int segment = 0; segment < 5; segment++) {
            images(10);
            wal.switchSegment();
        }
        wal.commit(SECOND);
        WalAnswer answer = answer(analyse(1));
        assertThat(answer.sql()).isEmpty();
        assertThat(answer.findings()).singleElement().asString().contains("5 segments", "archive_timeout", "--connect");
    }

    @Test
    void aHandfulOfImagesCarriesNoAdvice() throws IOException {
        images(5);
        assertThat(answer(analyse(1)).levers()).isEmpty();
    }

    @Test
    void aLargeInputIsSampledToItsMarginThoughItsPagesChange() throws IOException {
        Random random = new Random(1);
        for (int block = 0; block < 30_000; block++) {
            byte[] content = new byte[600];
            for (int at = random.nextInt(block < 20_000 ? 40 : 120) + (block < 20_000 ? 200 : 350); at >= 0; at--) {
                content[at] = (byte) random.nextInt();
            }
            wal.image(block, Pages.SIZE, content);
        }
        WalSummary sampled = analyse(Sampling.AS_NEEDED).summary();
        WalSummary.Setting lz4 = sampled.settings().get("lz4");
        assertThat(sampled.sampledShare()).isLessThan(0.5);
        assertThat(lz4.walBytesMargin()).isBetween(1L, lz4.walBytes() / 200);
        assertThat(lz4.walBytes())
                .isCloseTo(analyse(1).summary().settings().get("lz4").walBytes(), within(lz4.walBytesMargin()));
    }

    @Test
    void aTinySampleStillHoldsAnImage() throws IOException {
        images(100);
        assertThat(analyse(1e-9).summary().settings().get("lz4").savingPercent())
                .isCloseTo(analyse(1).summary().settings().get("lz4").savingPercent(), within(0.01));
    }

    @Test
    void lessThanACheckpointCycleGetsAWarning() throws IOException {
        images(100);
        assertThat(analyse(1).result(Machine.describe("")).notes())
                .anyMatch(note -> note.contains("no whole checkpoint cycle"));
    }

    @ParameterizedTest
    @ValueSource(ints = {4000, 12000})
    void dataPagesOfAnotherSizeAreRefusedByName(int left) {
        wal.image(0, 2 * Pages.SIZE, left);
        assertThatThrownBy(() -> analyse(1)).isInstanceOf(Failure.class).hasMessageContaining("not of 8 KB");
    }
}
