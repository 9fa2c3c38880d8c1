package pagedyno.harness.jars;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.HotLine;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;

/** The {@code profile} command: flame graphs and hot lines for the benchmarks of a JMH jar, and how its run is shown. */
public final class JarProfiles implements SuiteView {
    public static JarPlan plan(JarSide side) {
        double seconds = 0;
        for (JarBenchmark one : side.benchmarks.values()) {
            long sampledNanos =
                    JmhFork.sampled(one).stream().mapToLong(Slot::endNanos).sum();
            seconds += JarPlan.START_SECONDS + one.declared().warmup().seconds() + (double) sampledNanos / 1e9;
        }
        return new JarPlan(List.copyOf(side.benchmarks.keySet()), List.copyOf(side.benchmarks.values()), seconds);
    }

    public static Run run(JarSide side, Profiles profiles, Environment environment) {
        List<Row> rows = new ArrayList<>();
        List<Unavailable> failed = new ArrayList<>();
        for (Case key : side.benchmarks.keySet()) {
            List<String> name = JarRows.name(key, side.benchmarks.keySet());
            Consumer<String> fail = cause -> failed.add(new Unavailable(String.join(" ", name), cause));
            RowBuilder row = new RowBuilder(key).binding(Binding.JAVA);
            Optional<String> problem = side.problem(key);
            if (problem.isPresent()) {
                fail.accept(problem.orElseThrow());
            } else {
                side.profile(key, name, profiles, null, fail).accept(row);
            }
            rows.add(row.build());
        }
        rows.removeIf(row -> row.profile() == null);
        Environment ofJar = environment.with(side.jar.digests(), null).with(side.libraries(), null);
        return Run.of(JarRows.SUITE, ofJar.forkedWith(Lists.common(side.profiledWith)), rows, failed, List.of());
    }

    @Override
    public String subject(Run run) {
        return run.rows().isEmpty()
                ? "No benchmark could be profiled."
                : "Where the benchmarks of " + run.rows().getFirst().impl() + " spend their time.";
    }

    @Override
    public List<String> conclusion(Run run) {
        List<String> sentences = new ArrayList<>();
        for (Row row : run.rows()) {
            HotLine top = row.hotLines().getFirst();
            sentences.add(JarRows.label(row.key(), run.cases()) + " spends most, "
                    + NumberText.percent(top.percent() / 100) + ", at " + top.place() + ".");
        }
        return sentences;
    }
}
