package pagedyno.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTextTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "postgresql://ann:s%40+t@db/shop | postgresql://ann@db/shop | s@+t",
                "postgres:///shop?password=a&port=1 | postgres:///shop?port=1 | a",
                "postgres:///shop?password=a | postgres:///shop | a",
                "dbname=shop password = 'a \\' b' | dbname=shop | a ' b"
            })
    void thePasswordMovesIntoTheEnvironment(String given, String rest, String password) {
        Map<String, String> variables = new HashMap<>();
        assertThat(ConnectionText.hide(List.of("wal", "--connect", given, "--connect=" + given), variables))
                .containsExactly("wal", "--connect", rest, "--connect=" + rest);
        assertThat(variables).isEqualTo(Map.of("PGPASSWORD", password));
    }
}
