package pagedyno.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pagedyno.corpus.SampleFile;
import pagedyno.harness.Choice.Level;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.turns.Entrant;
import pagedyno.harness.turns.Rounds;
import pagedyno.host.MachineLock;
import pagedyno.host.Progress;
import pagedyno.host.Watchdog;
import pagedyno.host.Whereabouts;
import pagedyno.result.Case;
import pagedyno.result.Environment;
import pagedyno.result.Failure;
import pagedyno.result.Row;
import pagedyno.result.RowBuilder;
import pagedyno.result.Run;
import pagedyno.result.Unavailable;

/** One run of one suite: load, verify and count, time, profile. */
public final class SuiteRun {
    private final Suite suite;
    private final Progress progress;
    private final Effort effort;
    private final Map<Case, Level> cases;
    private final Selection selection;
    private final List<String> jvmArguments;
    private final SuiteTimes times;
    private final Map<String, Implementation.Status> loaded = new LinkedHashMap<>();
    private final List<Unavailable> unavailable = new ArrayList<>();
    private final Map<Case, RowBuilder> rows = new LinkedHashMap<>();

    private final Set<String> notes = new LinkedHashSet<>();
    private final SortedSet<Long> digests = new TreeSet<>();

    /** Checks the selection, and does no work yet. */
    public SuiteRun(Suite suite, Selection selection, Effort effort, List<String> jvmArguments, Progress progress) {
        this.suite = suite;
        this.progress = progress;
        this.effort = effort;
        this.cases = selection.cases(suite);
        this.selection = selection;
        this.jvmArguments = jvmArguments;
        this.times = new SuiteTimes(suite, effort, !selection.inputs().isEmpty());
    }

    /** With {@code fixedRounds} at 0, the effort decides how many there are. */
    public Run execute(int fixedRounds, Optional<Profiles> profiles, Environment environment) {
        var _ = Watchdog.watch(this::count);
        if (!times.isEmpty()) {
            try (MachineLock _ = new MachineLock(progress)) {
                times.measure(fixedRounds, progress);
                profiles.ifPresent(this::profile);
            }
        }
        rows.forEach((key, row) -> times.fill(key, selection.peersOf(suite, key.impl()), row));
        notes.addAll(times.notes());
        return result(environment);
    }

    /** Returns how many rows there are. */
    private int count() {
        load();
        Map<List<Object>, List<Case>> byData = cases.keySet().stream()
                .filter(key -> loaded.containsKey(key.impl()))
                .collect(groupingBy(Case::data, LinkedHashMap::new, Collectors.toList()));
        byData.values().forEach(this::countOnSameData);
        return rows.size();
    }

    private void load() {
        for (String impl : cases.keySet().stream().map(Case::impl).distinct().toList()) {
            Implementation.Status status = suite.implementation(impl).probe();
            if (status.problem() == null) {
                loaded.put(impl, status);
            } else {
                unavailable.add(new Unavailable(impl, status.problem()));
            }
        }
        if (loaded.isEmpty()) {
            throw new Failure(unavailable.getFirst().impl() + " is unavailable: "
                    + unavailable.getFirst().reason());
        }
    }

    private void countOnSameData(List<Case> group) {
        Counts counts = suite.count(
                group.getFirst(), group.stream().map(Case::impl).distinct().toList(), selection.inputs(), progress);
        Whereabouts.rest();
        digests.add(counts.digest());
        notes.addAll(counts.notes());
        Path sample = null;
        for (Case key : group) {
            rows.put(
                    key,
                    counts.row(key)
                            .binding(requireNonNull(loaded.get(key.impl())).binding()));
            if (effort.times(requireNonNull(cases.get(key)))) {
                sample = sample == null ? SampleFile.write(counts.sample()) : sample;
                times.add(key, sample, family(key.impl()), jvmArguments);
            }
        }
    }

    /** Names the rows that a chain of ratios joins to this one. */
    private String family(String impl) {
        SortedSet<String> family = new TreeSet<>(Set.of(impl));
        for (int size = 0; size < family.size(); ) {
            size = family.size();
            for (String name : loaded.keySet()) {
                List<String> contest = Stream.concat(Stream.of(name), selection.peersOf(suite, name).stream())
                        .toList();
                if (!Collections.disjoint(contest, family)) {
                    family.addAll(contest);
                }
            }
        }
        return family.getFirst();
    }

    private void profile(Profiles profiles) {
        List<Entrant> timed = times.timed();
        for (Entrant entrant : timed) {
            Case key = entrant.key();
            List<String> name = new ArrayList<>(List.of(key.suite(), key.impl(), key.op()));
            name.addAll(key.distinctionsAmong(timed.stream().map(Entrant::key).toList()));
            profiles.write(name, Rounds.sample(entrant, profiles.sampler()), null, requireNonNull(rows.get(key)));
        }
    }

    private Run result(Environment environment) {
        Map<String, String> libraries = new TreeMap<>();
        loaded.values().forEach(status -> libraries.putAll(status.libraries()));
        String digest = UUID.nameUUIDFromBytes(digests.toString().getBytes(UTF_8))
                .toString()
                .replace("-", "");
        Environment full = environment.with(libraries, digest).forkedWith(times.jvmArguments());
        Run measured = build(full);
        measured.rows().forEach(row -> suite.derive(row, measured, requireNonNull(rows.get(row.key()))));
        return build(full);
    }

    private Run build(Environment environment) {
        List<Row> built = rows.values().stream().map(RowBuilder::build).toList();
        return Run.of(suite.catalogue().suite(), environment, built, unavailable, List.copyOf(notes));
    }

    public String jmhJson() {
        return times.jmhJson();
    }
}
