package pagedyno.harness.turns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.util.List;
import org.junit.jupiter.api.Test;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;

/** The launcher, on real JVMs that do next to nothing. */
class SuiteForkTest {
    @Test
    void aTaskRunsUnderItsFlagsAndJmhsHints() {
        List<String> flags = SuiteFork.call(
                _ -> List.copyOf(ManagementFactory.getRuntimeMXBean().getInputArguments()),
                List.of("-Dwords=two words"));
        assertThat(flags).contains("-Dwords=two words").anyMatch(flag -> flag.startsWith("-XX:CompileCommandFile="));
    }

    @Test
    void whatATaskThrowsComesBackAsOneLine() {
        assertThatThrownBy(() -> SuiteFork.call(_ -> Integer.parseInt("one"), List.of()))
                .isInstanceOf(Failure.class)
                .hasMessageStartingWith("NumberFormatException");
    }

    @Test
    void aForkThatEndsWithoutAnAnswerIsNamedByItsMark() {
        SuiteFork.Task<String> halting = _ -> {
            Watchdog.mark("mine compress", "page 3");
            Runtime.getRuntime().halt(134);
            return "";
        };
        assertThatThrownBy(() -> SuiteFork.call(halting, List.of())).hasMessage("mine compress, on page 3: it crashed");
    }

    @Test
    void aFlagThatTheJvmRefusesIsNamed() {
        assertThatThrownBy(() -> SuiteFork.call(_ -> "", List.of("-XX:+Faster")))
                .hasMessageContaining("Unrecognized VM option 'Faster'");
    }
}
