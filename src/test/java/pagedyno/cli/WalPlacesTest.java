package pagedyno.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WalPlacesTest {
    @ParameterizedTest
    @CsvSource({
        "2023-06-15 21:00:01.25 CEST, UTC, 2023-06-15T19:00:01.25Z",
        "2023-10-29 02:30:00 CEST, Europe/Berlin, 2023-10-29T00:30:00Z",
        "2023-10-29 02:30:00 CET, Europe/Berlin, 2023-10-29T01:30:00Z",
        "2023-06-15 21:00:01.250000 EDT, UTC, 2023-06-16T01:00:01.25Z",
        "2023-06-15 21:00 IST, Asia/Kolkata, 2023-06-15T15:30:00Z",
        "2023-06-15 21:00:01 +03, UTC, 2023-06-15T18:00:01Z",
        "2023-06-15 21:00:01+05:30, UTC, 2023-06-15T15:30:01Z",
        "2023-06-15 21:00:01 -0330, UTC, 2023-06-16T00:30:01Z",
        "2023-06-15 21:00:01 UTC, Asia/Tokyo, 2023-06-15T21:00:01Z",
        "2023-06-15T21:00:01Z, Asia/Tokyo, 2023-06-15T21:00:01Z",
        "2023-06-15 21:00 Europe/Paris, UTC, 2023-06-15T19:00:00Z",
        "2023-06-15, Asia/Tokyo, 2023-06-14T15:00:00Z"
    })
    void readsTimesAsAServerPrintsThem(String text, ZoneId here, Instant expected) {
        assertThat(WalPlaces.time("--from", text, here)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "2023-06-15 21:00 IST, may mean",
        "2023-06-15 21:00 XYZT, no zone",
        "2023-06-31, takes an LSN",
        "noon, takes an LSN"
    })
    void saysWhyATimeIsUnclear(String text, String cause) {
        assertThatThrownBy(() -> WalPlaces.time("--from", text, ZoneId.of("UTC")))
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"10, 10", "0000000A, 10", "00000010, 16", "0x1F, 31"})
    void readsATimelineAsTheLogOrAFileNameHasIt(String text, int expected) {
        assertThat(WalPlaces.timeline(text)).isEqualTo(expected);
    }
}
