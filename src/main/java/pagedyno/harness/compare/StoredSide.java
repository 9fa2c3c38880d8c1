package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;
import pagedyno.harness.run.Effort;
import pagedyno.harness.run.Side;
import pagedyno.harness.run.SuiteRun;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.Selection;

/** The rows of a run that has ended. It may have been asked for cases that it has no time for. */
public record StoredSide(String label, Run run, List<Case> cases) implements Side {
    /** With its timed rows, of those that were chosen. */
    public static StoredSide of(String label, Run run, Selection chosen) {
        List<Row> rows = Lists.where(run.rows(), row -> row.forkCpuNanosPerOp().size() > 1 && chosen.allows(row.key()));
        return new StoredSide(label, run, Lists.distinct(rows, Row::key));
    }

    /** The rows that a live side meets: those of its own name, or those of the only implementation that was stored. */
    StoredSide facing(SuiteSide live) {
        Case own = live.cases().getFirst();
        List<Case> met = Lists.where(cases, key -> key.suite().equals(own.suite()));
        if (Lists.distinct(met, Case::impl).size() != 1) {
            met = Lists.where(met, key -> key.impl().equals(own.impl()));
        }
        if (met.isEmpty()) {
            throw new Failure(label + " has no timed row of " + own.impl());
        }
        return new StoredSide(label, run, met);
    }

    /** Chooses these rows for the implementation and the input of a live side. */
    Selection sameRows(Selection live) {
        Map<String, List<String>> params = new TreeMap<>();
        for (Case key : cases) {
            key.params()
                    .forEach((name, value) ->
                            params.computeIfAbsent(name, _ -> new ArrayList<>()).add(value));
        }
        List<String> ops = Lists.distinct(cases, Case::op);
        return new Selection(live.impls(), ops, Lists.distinct(cases, Case::workload), params, live.inputs(), null);
    }

    /** Runs a live side on these rows, as often as they ran. */
    StoredSide repeatedBy(SuiteSide live, Environment environment, Progress progress) {
        progress.say("timing " + live.label(live.cases().getFirst()) + " on the rows of " + label);
        int rounds = row(cases.getFirst()).forkCpuNanosPerOp().size();
        SuiteRun again = new SuiteRun(live.with(sameRows(live.selection)), Effort.DEFAULT, progress);
        return of(live, again.execute(rounds, Optional.empty(), environment, _ -> {}));
    }

    /** A live side after its run. It is also asked for the rows that the user chose, and that run lacks. */
    static StoredSide of(SuiteSide live, Run again) {
        Selection chosen = live.selection;
        String name = live.label(live.cases().getFirst());
        List<Case> timed =
                Lists.where(of(name, again, chosen).cases, key -> chosen.impls().contains(key.impl()));
        List<Case> untimed =
                Lists.where(live.cases(), key -> timed.stream().noneMatch(one -> chosen.agreesOn(one, key)));
        return new StoredSide(name, again, Lists.concat(timed, untimed));
    }

    @Override
    public String label(Case key) {
        return label;
    }

    @Override
    public Optional<String> problem(Case key) {
        if (!cases.contains(key) || run.find(key).filter(Row::timed).isEmpty()) {
            return Optional.of(label + " has no time for it");
        }
        return row(key).neverSettled() ? Optional.of("its timing in " + label + " never settled") : Optional.empty();
    }

    @Override
    public Row row(Case key) {
        return run.find(key).orElseThrow();
    }

    @Override
    public Profile sample(Case key, Sampler sampler) {
        throw new Profiles.NoSamples(label + " is a stored run");
    }
}
