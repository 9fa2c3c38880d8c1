package pagedyno.postgres.advice.tally;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import pagedyno.input.wal.RecordTypes;

class WorkTest {
    @ParameterizedTest
    @ValueSource(ints = {13, 14, 15, 16, 17, 18, 19})
    void everyTypeOfRecordThatHasANameHasWords(int version) {
        assertThat(IntStream.range(0, RecordTypes.COUNT).mapToObj(type -> RecordTypes.name(type, version)))
                .filteredOn(name -> !name.contains("UNKNOWN"))
                .hasSizeGreaterThan(100)
                .allMatch(name -> Work.of(name).isPresent());
        assertThat(Work.of(RecordTypes.name(128 << 4, version))).isEmpty();
    }
}
