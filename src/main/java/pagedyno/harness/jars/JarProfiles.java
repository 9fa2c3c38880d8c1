package pagedyno.harness.jars;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;

/** The {@code profile} command: flame graphs and hot lines for the benchmarks of a JMH jar, and how its run is shown. */
public final class JarProfiles implements SuiteView {
    public static Run run(JarRows rows, Profiles profiles, Environment environment) {
        JarForks forks = new JarForks(Map.of("", rows.jar()));
        List<Row> profiled = new ArrayList<>();
        List<Unavailable> refused = new ArrayList<>();
        for (Case key : rows.cases()) {
            List<String> name = key.name(rows.cases(), key.op());
            try {
                JarForks.refuse(rows.problem(key));
                RowBuilder row = new RowBuilder(key).binding(Binding.JAVA);
                profiles.write(name, rows.digest(), forks.sample(rows.entrant(key, ""), profiles.sampler()), null)
                        .accept(row);
                profiled.add(row.build());
            } catch (JarForks.Refusal refusal) {
                refused.add(new Unavailable(String.join(" ", name), refusal.reason()));
            }
        }
        if (profiled.isEmpty()) {
            throw new Failure(rows.jar().path() + ": " + refused.getFirst().impl() + " was not profiled: "
                    + refused.getFirst().reason());
        }
        return Run.of(
                JarRows.SUITE,
                environment.with(rows.libraries(), null).forkedWith(rows.jar().jvmArguments()),
                profiled,
                refused,
                List.of());
    }

    @Override
    public String subject(Run run) {
        return "Where the benchmarks of " + run.rows().getFirst().impl() + " spend their time.";
    }

    @Override
    public List<Table> tables(Run run) {
        return List.of();
    }

    @Override
    public List<String> conclusion(Run run) {
        return run.rows().stream()
                .map(row -> row.key().label(run.cases(), row.op())
                        + " spends most, "
                        + NumberText.percent(row.hotLines().getFirst().percent() / 100) + ", at "
                        + row.hotLines().getFirst().place() + ".")
                .toList();
    }

    @Override
    public List<Chart> charts(Run run) {
        return List.of();
    }
}
