package pagedyno.cli;

import java.util.Optional;
import pagedyno.bench.Suites;
import pagedyno.harness.compare.CompareView;
import pagedyno.harness.jars.JarProfiles;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.suite.Suite;
import pagedyno.postgres.advice.WalAnalysis;
import pagedyno.postgres.advice.WalView;
import pagedyno.postgres.live.LiveRun;
import pagedyno.postgres.live.LiveView;

/** How each kind of run is shown. */
final class Views {
    private Views() {}

    static Optional<SuiteView> of(String suite) {
        return switch (suite) {
            case "compare" -> Optional.of(new CompareView());
            case JarRows.SUITE -> Optional.of(new JarProfiles());
            case WalAnalysis.SUITE -> Optional.of(new WalView());
            case LiveRun.SUITE -> Optional.of(new LiveView());
            default -> Suites.find(suite).map(Suite::view);
        };
    }
}
