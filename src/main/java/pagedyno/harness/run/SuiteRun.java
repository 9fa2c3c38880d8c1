package pagedyno.harness.run;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.report.ProvisionalRatios;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.suite.Choice;

/** One run of one suite: verify and count what is timed, profile it, time it, count the rest. */
public final class SuiteRun {
    private final SuiteSide side;
    private final Effort effort;
    private final Progress progress;
    private final SuiteTimes times;
    private final Map<Case, Consumer<RowBuilder>> profiled = new HashMap<>();
    private final List<String> notes = new ArrayList<>();

    public SuiteRun(SuiteSide side, Effort effort, Progress progress) {
        this.side = side;
        this.effort = effort;
        this.progress = progress;
        boolean byPart = !side.selection.inputs().isEmpty()
                || !side.selection.workloads().isEmpty();
        times = new SuiteTimes(side.suite, effort, byPart);
    }

    /**
     * With {@code fixedRounds} at 0, the effort decides how many there are.
     *
     * @param soFar gets the result of the rounds so far, whenever there are at least two
     */
    public Run execute(int fixedRounds, Optional<Profiles> profiles, Environment environment, Consumer<Run> soFar) {
        List<Case> timed = side.verify(cases(effort::times), true);
        for (Case key : timed) {
            times.add(side.spec(key, "", family(key.impl())), side.selection.peersOf(side.suite, key.impl()));
            profiles.ifPresent(writer -> profile(key, timed, writer));
        }
        if (!timed.isEmpty()) {
            Runnable afterRound = () -> {
                Run run = result(environment);
                progress.show(ProvisionalRatios.of(run));
                if (run.rounds() >= 2) {
                    soFar.accept(run);
                }
            };
            times.measure(fixedRounds, progress, afterRound, times.forks::run);
            progress.show("");
        }
        var _ = side.verify(cases(level -> effort.counts(level) && !effort.times(level)), false);
        Run run = result(environment);
        if (run.rows().isEmpty()) {
            throw new Failure(side.whyUnverified(cases(effort::counts).getFirst()));
        }
        return run;
    }

    private List<Case> cases(Predicate<Choice.Level> wanted) {
        return Lists.where(side.levels.keySet(), key -> wanted.test(requireNonNull(side.levels.get(key))));
    }

    /** Names the rows that a chain of ratios joins to this one. */
    private String family(String impl) {
        SortedSet<String> family = new TreeSet<>(Set.of(impl));
        for (int size = 0; size < family.size(); ) {
            size = family.size();
            for (String name : side.statuses.keySet()) {
                List<String> withPeers = Lists.concat(List.of(name), side.selection.peersOf(side.suite, name));
                if (!Collections.disjoint(withPeers, family)) {
                    family.addAll(withPeers);
                }
            }
        }
        return family.getFirst();
    }

    private void profile(Case key, List<Case> among, Profiles profiles) {
        Consumer<String> note =
                cause -> notes.add(key.label(among, key.impl(), key.op()) + " was not profiled: " + cause + ".");
        profiled.put(key, side.profile(key, key.name(among, key.suite(), key.impl(), key.op()), profiles, null, note));
    }

    private Run result(Environment environment) {
        Map<Case, RowBuilder> rows = new LinkedHashMap<>();
        for (Case key : Lists.where(side.levels.keySet(), side::isVerified)) {
            RowBuilder row = times.fill(key, side.counted(key));
            profiled.getOrDefault(key, _ -> {}).accept(row);
            rows.put(key, row);
        }
        List<Row> measured = rows.values().stream().map(RowBuilder::build).toList();
        measured.forEach(row -> side.suite.derive(row, measured, requireNonNull(rows.get(row.key()))));
        List<Unavailable> unavailable = new ArrayList<>();
        side.statuses.forEach((impl, status) -> {
            if (status.problem() != null) {
                unavailable.add(new Unavailable(impl, status.problem()));
            }
        });
        return Run.of(
                side.suite.catalogue().suite(),
                environment.with(side.libraries(), side.inputDigest()).forkedWith(times.jvmArguments()),
                rows.values().stream().map(RowBuilder::build).toList(),
                unavailable,
                Lists.concat(side.notes(), notes, times.notes()));
    }

    public List<JmhJson.Entry> asJmh() {
        return times.asJmh();
    }
}
