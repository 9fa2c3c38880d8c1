package pagedyno.cli;

import picocli.CommandLine.Option;

/** What a verdict takes for no change. */
final class ThresholdOption {
    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            description = "The smallest change that matters. Default: 2%%.")
    String text = "2";

    double percent() {
        return Percentages.parse(
                "--threshold", text, percent -> percent > 0 && percent < 100, "a percentage above 0 and below 100");
    }
}
