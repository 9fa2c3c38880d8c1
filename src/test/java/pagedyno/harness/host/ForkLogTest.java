package pagedyno.harness.host;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForkLogTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "137 |                                                                     | it was killed, as the kernel does when memory runs out",
                "0   | Forked VM failed with exit code 134                                 | it crashed",
                "1   |                                                                     | it crashed",
                "0   | Forked VM failed with exit code 3                                   | its JVM exited, with status 3",
                "0   | The root cause: IllegalStateException: Forked VM prematurely exited | its JVM exited",
                "0   | java.lang.Error: first;The root cause: IOException: locked          | IOException: locked",
                "0   | Iteration   2: Terminating due to java.lang.OutOfMemoryError: heap  | OutOfMemoryError: heap",
                "1   | Unrecognized VM option Fast;Error: Could not create it              | Unrecognized VM option Fast",
                "1   | Error occurred during initialization of VM;Too small maximum heap   | Too small maximum heap"
            })
    void theEndOfALogNamesItsCause(int status, String lines, String cause) {
        assertThat(ForkLog.cause(requireNonNullElse(lines, "").replace(';', '\n'), status))
                .isEqualTo(cause);
    }
}
