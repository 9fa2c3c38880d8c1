package pagedyno.cli;

import pagedyno.harness.result.Failure;
import picocli.CommandLine.Option;

/** What a verdict takes for no change. */
final class ThresholdOption {
    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "The smallest change that matters. Default: 2%%.")
    String text = "2";

    double percent() {
        double percent = text.matches("(\\d{1,2}(\\.\\d+)?|\\.\\d+)%?") ? Double.parseDouble(text.replace("%", "")) : 0;
        if (percent == 0) {
            throw Failure.usage("--threshold takes a percentage above 0 and below 100, not '" + text + "'");
        }
        return percent;
    }
}
