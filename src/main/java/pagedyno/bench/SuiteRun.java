package pagedyno.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.nio.file.Path;
import java.util.ArrayList;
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
import me.tongfei.progressbar.ProgressBar;
import pagedyno.bench.Choice.Level;
import pagedyno.corpus.SampleFile;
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
    private final List<Path> inputs;
    private final Map<String, Implementation.Status> loaded = new LinkedHashMap<>();
    private final List<Unavailable> unavailable = new ArrayList<>();
    private final Map<Case, RowBuilder> rows = new LinkedHashMap<>();
    private final Map<Case, Path> samples = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final SortedSet<Long> digests = new TreeSet<>();
    private String jmhJson = "[]\n";

    /** Checks the selection, and does no work yet. */
    public SuiteRun(Suite suite, Selection selection, Effort effort, Progress progress) {
        this.suite = suite;
        this.progress = progress;
        this.effort = effort;
        this.cases = selection.cases(suite);
        this.inputs = selection.inputs();
    }

    /** With {@code fixedRounds} at 0, the effort decides how many there are. */
    public void execute(int fixedRounds, Optional<Profiles> profiles, Path runFolder) {
        count();
        if (samples.isEmpty()) {
            time(fixedRounds);
            return;
        }
        try (MachineLock _ = new MachineLock(progress)) {
            time(fixedRounds);
            profiles.ifPresent(where -> profile(where, runFolder));
        }
    }

    private void count() {
        load();
        Map<List<Object>, List<Case>> byData = cases.keySet().stream()
                .filter(key -> loaded.containsKey(key.impl()))
                .collect(groupingBy(
                        key -> List.of(key.workload(), key.params()), LinkedHashMap::new, Collectors.toList()));
        byData.values().forEach(this::countOnSameData);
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
        Census census = suite.count(
                group.getFirst(), group.stream().map(Case::impl).distinct().toList(), inputs, progress);
        digests.add(census.digest());
        notes.addAll(census.notes());
        Path sample = null;
        for (Case key : group) {
            rows.put(
                    key,
                    census.row(key)
                            .binding(requireNonNull(loaded.get(key.impl())).binding()));
            if (effort.times(requireNonNull(cases.get(key))) && !census.isIdle(key)) {
                sample = sample == null ? SampleFile.write(census.sample()) : sample;
                samples.put(key, sample);
            }
        }
    }

    private void time(int fixedRounds) {
        Rounds rounds = new Rounds(samples, effort, fixedRounds, progress);
        rows.forEach(
                (key, row) -> rounds.fill(key, suite.implementation(key.impl()).peer(), row));
        jmhJson = rounds.jmhJson();
    }

    private void profile(Profiles profiles, Path runFolder) {
        List<String> lines = new ArrayList<>();
        try (ProgressBar bar = progress.steps("profiling", samples.size())) {
            samples.forEach((key, sample) -> {
                List<String> name = new ArrayList<>(List.of(key.suite(), key.impl(), key.op()));
                name.addAll(key.distinctionsAmong(samples.keySet()));
                Stacks stacks = profiles.sample(key, sample);
                Path graph = profiles.write(name, stacks, null);
                requireNonNull(rows.get(key)).profile(Profiles.link(runFolder, graph));
                lines.add(graph + ": " + stacks.hottest(3));
                bar.step();
            });
        }
        lines.forEach(progress::say);
    }

    public Run result(Environment environment) {
        Map<String, String> libraries = new TreeMap<>();
        loaded.values().forEach(status -> libraries.putAll(status.libraries()));
        String digest = UUID.nameUUIDFromBytes(digests.toString().getBytes(UTF_8))
                .toString()
                .replace("-", "");
        Environment full = environment.with(libraries, digest);
        Run measured = build(full);
        measured.rows().forEach(row -> suite.derive(row, measured, requireNonNull(rows.get(row.key()))));
        return build(full);
    }

    private Run build(Environment environment) {
        List<Row> built = rows.values().stream().map(RowBuilder::build).toList();
        return Run.of(suite.catalogue().suite(), environment, built, unavailable, List.copyOf(notes));
    }

    public String jmhJson() {
        return jmhJson;
    }
}
