package pagedyno.postgres.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.harness.host.Machine;
import pagedyno.harness.result.Json;
import pagedyno.input.corpus.WalInput;
import pagedyno.postgres.advice.answer.WalMetric;
import pagedyno.postgres.advice.answer.WalSummary;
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
        assertThat(String.join(" ", wal.recommendation().sentences())).contains("Run without --sizes-only");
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
        assertThat(lz4.walBytesMargin()).isBetween(1000L, 200_000L);
        assertThat(lz4.walBytes())
                .isCloseTo(truth("pg18-lz4").get("lsn_span_bytes").asLong(), within(lz4.walBytesMargin()));
    }

    @Test
    void offersOnlyWhatTheVersionHas() {
        assertThat(analyse(Path.of("src/test/resources/wal/pg13-crash"), SETTINGS, 1)
                        .summary()
                        .recommendation()
                        .statement())
                .isEqualTo("ALTER SYSTEM SET wal_compression = 'on';");
    }

    @Test
    void keepsASettingThatNoOtherBeats() {
        WalSummary.Recommendation advice =
                analyse(Shared.fixture("wal/pg18-zstd"), SETTINGS, 1).summary().recommendation();
        assertThat(advice.setting()).isEqualTo("zstd");
        assertThat(advice.sentences().getFirst()).startsWith("Keep");
        // lz4 would write more than pglz does there.
        assertThat(analyse(Shared.fixture("wal/pg18-pglz"), SETTINGS, 1)
                        .summary()
                        .recommendation()
                        .setting())
                .isEqualTo("zstd");
        assertThat(analyse(Shared.fixture("wal/pg18-pglz"), List.of("lz4"), 1)
                        .summary()
                        .recommendation()
                        .setting())
                .isEqualTo("pglz");
    }

    @Test
    void readsPostgres19AsItsOwnInspectorDoes() {
        JsonNode truth = truth("pg19-off");
        JsonNode run = Json.MAPPER.valueToTree(
                analyse(Shared.fixture("wal/pg19-off"), SETTINGS, 1).result(Machine.describe("")));
        assertThat(run.get("postgresVersion").asInt()).isEqualTo(19);
        assertThat(run.get("recordBytes").asLong())
                .isEqualTo(truth.get("total_record_bytes").asLong());
        assertThat(run.get("recordTypes")
                        .valueStream()
                        .map(type -> type.get("name").asString() + " " + type.get("records")))
                .containsExactlyInAnyOrderElementsOf(truth.get("records_by_type")
                        .propertyStream()
                        .map(type -> type.getKey() + " " + type.getValue())
                        .toList());
        assertThat(run.at("/checkpoints/times")
                        .valueStream()
                        .map(time -> Instant.parse(time.asString()).getEpochSecond()))
                .isEqualTo(truth.get("checkpoint_epoch_seconds")
                        .valueStream()
                        .map(seconds -> (long) seconds.asDouble())
                        .toList());
    }
}
