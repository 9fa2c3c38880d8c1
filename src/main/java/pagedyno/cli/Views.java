package pagedyno.cli;

import java.util.Optional;
import pagedyno.advice.WalAnalysis;
import pagedyno.advice.WalView;
import pagedyno.bench.Suites;
import pagedyno.compare.CompareView;
import pagedyno.harness.Suite;
import pagedyno.live.LiveRun;
import pagedyno.live.LiveView;
import pagedyno.report.SuiteView;

/** How each kind of run is shown. */
final class Views {
    private Views() {}

    static Optional<SuiteView> of(String suite) {
        return switch (suite) {
            case "compare" -> Optional.of(new CompareView());
            case WalAnalysis.SUITE -> Optional.of(new WalView());
            case LiveRun.SUITE -> Optional.of(new LiveView());
            default -> Suites.find(suite).map(Suite::view);
        };
    }
}
