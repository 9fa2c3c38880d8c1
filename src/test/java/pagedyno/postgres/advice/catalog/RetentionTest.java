package pagedyno.postgres.advice.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetentionTest {
    private static final long MB = 1 << 20;

    @ParameterizedTest
    @CsvSource({"false, 15, ", "false, 16, nothing reads from it", "true, 1023, ", "true, 1024, that far behind"})
    void aSlotCountsOnceItHoldsFilesThatWouldHaveGone(boolean active, long megabytes, String words) {
        List<String> sentences = new Retention(
                        List.of(new Retention.Slot("s", active, megabytes * MB)), null, false, 0, 1024 * MB, 16 * MB)
                .sentences();
        assertThat(sentences)
                .hasSize(words == null ? 0 : 1)
                .allMatch(text -> text.contains("slot s holds") && text.contains(words));
    }

    @Test
    void eachOtherCauseIsNamed() {
        assertThat(new Retention(List.of(), "0001", false, 1024 * MB, 1024 * MB, 16 * MB).sentences())
                .satisfiesExactly(
                        first -> assertThat(first).contains("cannot shrink", "fails at the file 0001"),
                        second -> assertThat(second).contains("wal_keep_size"));
        assertThat(new Retention(List.of(), null, true, 1023 * MB, 1024 * MB, 16 * MB).sentences())
                .singleElement()
                .asString()
                .contains("without an archive_command");
    }
}
