package pagedyno.harness.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.report.ProvisionalRatios;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.suite.Choice.Level;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.RowPlan;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.turns.Mailbox;
import pagedyno.harness.turns.RowSpec;

/** One run of one suite: load, verify and count what is timed, profile it, time it, count the rest. */
public final class SuiteRun {
    private final Suite suite;
    private final Progress progress;
    private final Effort effort;
    private final Map<Case, Level> cases;
    private final Selection selection;
    private final List<String> jvmArguments;
    private final SuiteTimes times;
    private final @Nullable Path revisionJar;
    private final Verifier verifier;
    private final Map<Case, Counts> counted = new HashMap<>();
    private final Map<Case, Consumer<RowBuilder>> profiled = new HashMap<>();
    private final Map<String, List<Case>> notes = new LinkedHashMap<>();
    private final Map<Case.Data, Long> digests = new HashMap<>();

    /** Checks the selection, and does no work yet. With no jar, the measured code is this build's. */
    public SuiteRun(
            Suite suite,
            Selection selection,
            Effort effort,
            @Nullable Path revisionJar,
            List<String> jvmArguments,
            Progress progress) {
        this.revisionJar = revisionJar;
        this.verifier = new Verifier(suite, revisionJar, jvmArguments);
        this.suite = suite;
        this.progress = progress;
        this.effort = effort;
        this.cases = RowPlan.of(suite, selection);
        this.cases.values().removeIf(level -> !effort.counts(level));
        this.selection = selection;
        this.jvmArguments = jvmArguments;
        this.times = new SuiteTimes(
                suite,
                effort,
                !selection.inputs().isEmpty() || !selection.workloads().isEmpty());
    }

    /**
     * With {@code fixedRounds} at 0, the effort decides how many there are.
     *
     * @param soFar gets the result of the rounds so far, whenever there are at least two
     */
    public Run execute(int fixedRounds, Optional<Profiles> profiles, Environment environment, Consumer<Run> soFar) {
        count(this::isTimed);
        if (!times.isEmpty()) {
            profiles.ifPresent(this::profile);
            times.measure(
                    fixedRounds,
                    round -> {
                        Run run = result(environment);
                        progress.show(ProvisionalRatios.of(run));
                        if (round >= 2) {
                            soFar.accept(run);
                        }
                    },
                    progress);
            progress.show("");
        }
        count(key -> !isTimed(key));
        Run run = result(environment);
        if (run.rows().isEmpty()) {
            Unavailable first = run.unavailable().getFirst();
            throw new Failure(first.impl() + " is unavailable: " + first.reason());
        }
        return run;
    }

    private boolean isTimed(Case key) {
        return effort.times(requireNonNull(cases.get(key)));
    }

    private void count(Predicate<Case> wanted) {
        List<Case> keys = cases.keySet().stream().filter(wanted).toList();
        var _ = verifier.load(keys.stream().map(Case::impl).toList());
        List<Case> loaded = keys.stream()
                .filter(key -> verifier.status(key.impl()).problem() == null)
                .toList();
        Lists.grouped(loaded, Case::data).forEach(this::countOnSameData);
    }

    private Map<String, Implementation.Status> statuses() {
        return verifier.load(List.of());
    }

    private void countOnSameData(List<Case> group) {
        Counts counts =
                verifier.count(group.getFirst(), Lists.distinct(group, Case::impl), selection.inputs(), progress);
        digests.putIfAbsent(group.getFirst().data(), counts.digest());
        Consumer<String> note =
                text -> notes.computeIfAbsent(text, _ -> new ArrayList<>()).add(group.getFirst());
        counts.notes().forEach(note);
        group.forEach(key -> counted.put(key, counts));
        if (isTimed(group.getFirst())) {
            counts.timingNotes().forEach(note);
            Path sample = Mailbox.holding(counts.sample());
            group.forEach(key -> times.add(
                    RowSpec.of(suite, key, sample, family(key.impl()), jvmArguments)
                            .onSide("", revisionJar),
                    selection.peersOf(suite, key.impl())));
        }
        counts.setSample(List.of());
    }

    /** Names the rows that a chain of ratios joins to this one. */
    private String family(String impl) {
        SortedSet<String> family = new TreeSet<>(Set.of(impl));
        for (int size = 0; size < family.size(); ) {
            size = family.size();
            for (String name : statuses().keySet()) {
                List<String> withPeers = Lists.concat(List.of(name), selection.peersOf(suite, name));
                if (!Collections.disjoint(withPeers, family)) {
                    family.addAll(withPeers);
                }
            }
        }
        return family.getFirst();
    }

    private void profile(Profiles profiles) {
        List<RowSpec> timed = times.all();
        List<Case> keys = timed.stream().map(RowSpec::key).toList();
        for (RowSpec spec : timed) {
            Case key = spec.key();
            List<String> name = key.name(keys, key.suite(), key.impl(), key.op());
            try {
                profiled.put(
                        key,
                        profiles.write(
                                name,
                                verifier.status(key.impl()).usersFile(),
                                times.sample(spec, profiles.sampler()),
                                null));
            } catch (Profiles.NoSamples e) {
                notes.put(key.impl() + " " + key.op() + " was not profiled: " + e.getMessage() + ".", List.of(key));
            }
        }
    }

    private Run result(Environment environment) {
        Map<Case, RowBuilder> rows = new LinkedHashMap<>();
        cases.keySet().stream().filter(counted::containsKey).forEach(key -> rows.put(key, row(key)));
        Run measured = build(rows.values(), environment);
        measured.rows().forEach(row -> suite.derive(row, measured, requireNonNull(rows.get(row.key()))));
        return build(rows.values(), environment);
    }

    private RowBuilder row(Case key) {
        RowBuilder row = requireNonNull(counted.get(key))
                .row(key)
                .binding(verifier.status(key.impl()).binding());
        times.fill(key, row);
        profiled.getOrDefault(key, _ -> {}).accept(row);
        return row;
    }

    private Run build(Collection<RowBuilder> rows, Environment environment) {
        Map<String, String> libraries = new TreeMap<>();
        List<Unavailable> unavailable = new ArrayList<>();
        statuses().forEach((impl, status) -> {
            libraries.putAll(status.libraries());
            if (status.problem() != null) {
                unavailable.add(new Unavailable(impl, status.problem()));
            }
        });
        String digest = UUID.nameUUIDFromBytes(
                        new TreeSet<>(digests.values()).toString().getBytes(UTF_8))
                .toString()
                .replace("-", "");
        return Run.of(
                suite.catalogue().suite(),
                environment.with(libraries, digest).forkedWith(times.jvmArguments()),
                rows.stream().map(RowBuilder::build).toList(),
                unavailable,
                Stream.concat(notes.keySet().stream().map(this::withItsData), times.notes().stream())
                        .toList());
    }

    /** A note on one set of data among several says which. */
    private String withItsData(String note) {
        List<Case> about = requireNonNull(notes.get(note));
        List<String> words = about.getFirst().distinctionsAmong(counted.keySet());
        return about.size() > 1 || words.isEmpty() ? note : "With " + String.join(" ", words) + ": " + note;
    }

    public String jmhJson() {
        return times.jmhJson();
    }
}
