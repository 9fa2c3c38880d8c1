package pagedyno.postgres.advice.levers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import pagedyno.harness.host.Machine;
import pagedyno.input.corpus.WalInput;
import pagedyno.input.wal.WalRecord;
import pagedyno.input.wal.WalWriter;
import pagedyno.postgres.advice.WalAnalysis;
import pagedyno.postgres.advice.answer.Lever;
import pagedyno.postgres.advice.answer.Sql;
import pagedyno.postgres.advice.answer.WalAnswer;
import pagedyno.postgres.advice.catalog.Catalog;

/** When each lever is pulled, on WAL of the test's own. {@code AdviceIT} checks the savings on a server. */
class LeversTest {
    private static final long SECOND = 1_000_000;
    private static final Map<String, String> TIMED =
            Map.of("checkpoint_timeout", "5min", "max_wal_size", "1GB", "checkpoint_completion_target", "0.9");

    @TempDir
    Path folder;

    private final WalWriter wal = new WalWriter();
    private List<Catalog.Relation> relations = List.of();

    private Optional<Lever> lever(String kind, Map<String, String> settings) throws IOException {
        var _ = wal.write(folder);
        Catalog catalog = new Catalog(1, "42", settings, Map.of(), relations, null);
        WalAnalysis analysis = new WalAnalysis(
                WalInput.open(List.of(folder), _ -> {}), new WalAnalysis.Options(List.of("lz4"), 1, catalog, null, 8));
        assertThat(analysis.read(0, Long.MAX_VALUE, _ -> {})).isTrue();
        return analysis.result(Machine.describe("")).details(WalAnswer.class).levers().stream()
                .filter(lever -> lever.kind().equals(kind))
                .findFirst();
    }

    private void switchEvery(int seconds) {
        for (int segment = 1; segment <= 20; segment++) {
            wal.commit(SECOND * seconds * segment);
            wal.switchSegment();
        }
        wal.message(100);
    }

    /** The same pages change in each of six cycles. */
    private void checkpointEvery(int seconds) {
        for (int cycle = 0; cycle < 6; cycle++) {
            wal.checkpoint(WalRecord.EPOCH.getEpochSecond() + 1 + (long) seconds * cycle);
            IntStream.range(0, 50).forEach(wal::hintImage);
            wal.commit(SECOND * (2 + (long) seconds * cycle));
        }
    }

    @ParameterizedTest
    @CsvSource({"60, 300s", "300, 900s"})
    void archiveTimeoutGrowsFivefoldUpToAQuarterOfAnHour(int seconds, String advised) throws IOException {
        switchEvery(seconds);
        assertThat(lever("archive_timeout", Map.of("archive_timeout", seconds + "s"))
                        .orElseThrow()
                        .statements())
                .containsExactly(Sql.set("archive_timeout", advised), Sql.RELOAD);
    }

    @ParameterizedTest
    @CsvSource({"60, 0", "60, 10min", "60, 10s", "900, 15min"})
    void archiveTimeoutStaysWhereItIsNotTheCauseOrLongEnough(int seconds, String setting) throws IOException {
        switchEvery(seconds);
        assertThat(lever("archive_timeout", Map.of("archive_timeout", setting))).isEmpty();
    }

    @Test
    void oneTimedCheckpointInSixLeavesASixthOfTheImages() throws IOException {
        checkpointEvery(300);
        Lever lever = lever("checkpoints", TIMED).orElseThrow();
        assertThat(lever.statements()).containsExactly(Sql.set("checkpoint_timeout", "1800s"), Sql.RELOAD);
        assertThat(lever.savingPercent()).isCloseTo(100.0 * 5 / 6, within(0.5));
    }

    @Test
    void checkpointsThatNoSettingStartedCarryNoAdvice() throws IOException {
        checkpointEvery(70);
        assertThat(lever("checkpoints", TIMED)).isEmpty();
    }

    @Test
    void compressionIsOfferedOnlyInAFormThatTheServerTakes() throws IOException {
        checkpointEvery(300);
        assertThat(lever("compression", Map.of()).orElseThrow().statements())
                .containsExactly(Sql.set("wal_compression", "lz4"), Sql.RELOAD);
        assertThat(lever("compression", Map.of("compressions", "off,pglz"))).isEmpty();
        assertThat(lever("compression", Map.of("forbidden", "wal_compression"))
                        .orElseThrow()
                        .statements())
                .singleElement()
                .matches(sql -> sql.text().startsWith("-- This role may not"));
    }

    /** A table of a key and a value, with an index on each. */
    private void catalogue(boolean valueIsUnique) {
        List<List<Integer>> columns = List.of(List.of(4, 4), List.of(4, 4));
        Catalog.Relation table = new Catalog.Relation(
                "5/1",
                "1663/5/16384",
                "db",
                "public",
                "t",
                null,
                null,
                columns,
                null,
                false,
                100,
                null,
                null,
                null,
                false);
        relations = List.of(table, index(1, "by_key", true), index(2, "by_value", valueIsUnique));
    }

    private static Catalog.Relation index(int column, String name, boolean isUnique) {
        return new Catalog.Relation(
                "5/1" + column,
                "1663/5/" + (16384 + column),
                "db",
                "public",
                name,
                "5/1",
                null,
                null,
                List.of(column),
                isUnique,
                null,
                null,
                0L,
                null,
                false);
    }

    /** Fills a page with 100 rows, and updates some of them. Each update writes an entry in both indexes. */
    private void updateRows(int count, boolean leavesPage, int change) {
        IntStream.rangeClosed(1, 100).forEach(item -> wal.insert(0, item, item, 0));
        for (int item = 1; item <= count; item++) {
            wal.update(0, item, leavesPage ? 1 : 0, 100 + item, item, change);
            wal.indexEntry(16385);
            wal.indexEntry(16386);
        }
        wal.commit(SECOND);
    }

    @Test
    void anIndexThatKeepsUpdatesFromBeingHotCostsTheEntriesOfAllIndexes() throws IOException {
        catalogue(false);
        updateRows(100, false, 1);
        Lever lever = lever("index", Map.of()).orElseThrow();
        assertThat(lever.change()).isEqualTo("Drop the index public.by_value");
        assertThat(lever.savingBytes()).isEqualTo(100 * 2 * 64);
        assertThat(lever.statements()).anyMatch(sql -> sql.text().startsWith("-- DROP INDEX CONCURRENTLY"));
    }

    @ParameterizedTest
    @CsvSource({"true, 100, 1", "false, 29, 1", "false, 100, 0"})
    void anIndexStaysIfItIsAConstraintOrSeldomInTheWay(boolean isUnique, int updates, int change) throws IOException {
        catalogue(isUnique);
        updateRows(updates, false, change);
        assertThat(lever("index", Map.of())).isEmpty();
    }

    @Test
    void updatesThatLeaveANewPageGetTheHighestFillfactorThatHoldsMostOfThem() throws IOException {
        catalogue(true);
        updateRows(100, true, 0);
        Lever lever = lever("fillfactor", Map.of()).orElseThrow();
        // A version takes 43 bytes. At 65, 66 of them fit, which is enough for the 65 rows that are left; at 70, 57 for
        // 70.
        assertThat(lever.statements()).contains(new Sql("ALTER TABLE \"public\".\"t\" SET (fillfactor = 65);"));
        assertThat(lever.savingBytes()).isEqualTo(100 * 2 * 64);
    }

    @ParameterizedTest
    @CsvSource({"100, true, 1", "29, true, 0", "100, false, 0"})
    void roomIsNoHelpWhereAnIndexedColumnChangesOrFewRowsLeave(int updates, boolean leavesPage, int change)
            throws IOException {
        catalogue(true);
        updateRows(updates, leavesPage, change);
        assertThat(lever("fillfactor", Map.of())).isEmpty();
    }
}
