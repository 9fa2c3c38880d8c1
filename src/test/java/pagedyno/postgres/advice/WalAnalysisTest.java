package pagedyno.postgres.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.harness.host.Machine;
import pagedyno.harness.result.Json;
import pagedyno.input.corpus.WalInput;
import pagedyno.postgres.advice.answer.WalMetric;
import pagedyno.postgres.advice.answer.WalSummary;
import pagedyno.postgres.advice.levers.Recommender;
import pagedyno.support.Shared;
import tools.jackson.databind.JsonNode;

class WalAnalysisTest {
    private static final List<String> SETTINGS = List.of("off", "pglz", "lz4", "zstd");

    private static WalAnalysis analyse(Path path, List<String> impls, double share) {
        WalAnalysis analysis =
                new WalAnalysis(WalInput.open(List.of(path), _ -> {}), WalAnalysis.Options.of(impls, share));
        var _ = analysis.read(0, Long.MAX_VALUE, _ -> {});
        return analysis;
    }

    private static JsonNode truth(String set) {
        return Json.MAPPER.readTree(Shared.fixture("wal/" + set + "/truth.json"));
    }

    static List<Path> ownSets() throws IOException {
        try (Stream<Path> sets = Files.list(Path.of("src/test/resources/wal"))) {
            return sets.sorted().toList();
        }
    }

    @Test
    void whatWasNotMeasuredStaysUnknown() {
        WalSummary wal = analyse(Path.of("src/test/resources/wal/pg17-crash"), WalAnalysis.implementations(), 1)
                .summary();
        assertThat(wal.settings().get("zstd").cores()).isNull();
        assertThat(String.join(" ", wal.recommendation().sentences())).contains("unknown");
    }

    @ParameterizedTest
    @MethodSource("ownSets")
    void countsWhatPgWaldumpCounts(Path set) throws IOException {
        WalAnalysis analysis = analyse(set, WalAnalysis.implementations(), 1);
        WalSummary wal = analysis.summary();
        assertThat(Files.readAllLines(set.resolve("totals.properties")))
                .containsExactly(
                        "records=" + wal.records(),
                        "imageBytes=" + wal.imageBytes(),
                        "recordBytes=" + wal.recordBytes());
        assertThat(wal.problems()).isEmpty();
        // Our prefix encoder must agree with the server on every update that was rebuilt.
        assertThat(analysis.result(Machine.describe("")).rows())
                .filteredOn(row -> row.impl().equals("delta-prefix"))
                .singleElement()
                .matches(row -> row.metric(WalMetric.SAVED_BYTES) == 0 && row.metric(WalMetric.REBUILT_UPDATES) > 50);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pg14-off",
                "pg14-on",
                "pg18-off",
                "pg18-pglz",
                "pg18-lz4",
                "pg18-zstd",
                "pg18-logical",
                "pg18-off-16mb",
                "pg18-messy-archive"
            })
    void totalsEqualTheTruth(String set) {
        JsonNode truth = truth(set);
        WalSummary wal = analyse(Shared.fixture("wal/" + set), List.of(), 1).summary();
        assertThat(List.of(
                        wal.records(),
                        wal.recordBytes(),
                        wal.images(),
                        wal.imageBytes(),
                        wal.uncompressedImageBytes(),
                        wal.walBytes(),
                        wal.hotUpdates(),
                        wal.updates() - wal.hotUpdates()))
                .isEqualTo(Stream.of(
                                "records",
                                "total_record_bytes",
                                "fpi_count",
                                "fpi_stored_bytes",
                                "fpi_uncompressed_bytes",
                                "lsn_span_bytes",
                                "heap_hot_update",
                                "heap_update")
                        .map(field -> truth.get(field).asLong())
                        .toList());
        assertThat(List.of(wal.firstLsn(), wal.lastLsn()))
                .containsExactly(
                        truth.get("first_lsn").asString(), truth.get("last_lsn").asString());
        assertThat(wal.resourceManagers())
                .hasSize(truth.get("rmgr").size())
                .allMatch(manager -> manager.recordBytes()
                        == truth.get("rmgr")
                                .get(manager.name())
                                .get("total_record_bytes")
                                .asLong());
        assertThat(wal.problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"off", "pglz", "lz4", "zstd"})
    void predictsTheOtherSettings(String from) {
        WalSummary wal =
                analyse(Shared.fixture("wal/pg18-" + from), SETTINGS, 1).summary();
        for (String to : SETTINGS) {
            WalSummary.Setting setting = wal.settings().get(to);
            Map.of(
                            "fpi_stored_bytes",
                            setting.imageBytes(),
                            "total_record_bytes",
                            setting.recordBytes(),
                            "lsn_span_bytes",
                            setting.walBytes())
                    .forEach((field, bytes) -> assertThat(bytes)
                            .as(to + " " + field)
                            .isCloseTo(
                                    truth("pg18-" + to).get(field).asLong(),
                                    withinPercentage(to.equals("zstd") ? 0.1 : 0)));
        }
    }

    @Test
    void aSampleHasAnErrorBarThatHoldsTheTruth() {
        WalSummary.Setting lz4 = analyse(Shared.fixture("wal/pg18-off"), List.of("lz4"), 0.3)
                .summary()
                .settings()
                .get("lz4");
        assertThat(lz4.walBytesMargin()).isBetween(10_000L, 200_000L);
        assertThat(lz4.walBytes())
                .isCloseTo(truth("pg18-lz4").get("lsn_span_bytes").asLong(), within(lz4.walBytesMargin()));
    }

    @Test
    void offersOnlyWhatTheVersionHas() {
        assertThat(analyse(Path.of("src/test/resources/wal/pg13-64mb"), SETTINGS, 1)
                        .summary()
                        .recommendation()
                        .statement())
                .isEqualTo("ALTER SYSTEM SET wal_compression = 'on';");
    }

    @Test
    void saysWhenThereAreTooFewImages() {
        Map<String, WalSummary.Setting> settings = Map.of(
                "off", setting(30, 1000), "pglz", setting(15, 985), "lz4", setting(16, 986), "zstd", setting(9, 979));
        WalSummary.Recommendation advice = Recommender.of(settings, 18);
        assertThat(advice.setting()).isEqualTo("off");
        assertThat(String.join(" ", advice.sentences())).contains("few images", "fewer checkpoints");
    }

    @ParameterizedTest
    @CsvSource({"500, 0.1, zstd", "560, 0.1, lz4", "500, 0.3, lz4", "500, , lz4"})
    void zstdMustBeClearlySmallerAndAffordable(long zstdBytes, Double cores, String choice) {
        Map<String, WalSummary.Setting> settings = Map.of(
                "off",
                setting(900, 1000),
                "pglz",
                setting(500, 600),
                "lz4",
                setting(500, 600),
                "zstd",
                new WalSummary.Setting(true, zstdBytes - 100, zstdBytes, zstdBytes, null, null, null, null, cores));
        assertThat(Recommender.of(settings, 18).setting()).isEqualTo(choice);
    }

    private static WalSummary.Setting setting(long imageBytes, long recordBytes) {
        return new WalSummary.Setting(true, imageBytes, recordBytes, recordBytes, null, null, null, null, null);
    }
}
