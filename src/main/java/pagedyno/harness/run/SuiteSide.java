package pagedyno.harness.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.RowPlan;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.turns.Mailbox;
import pagedyno.harness.turns.RowSpec;
import pagedyno.harness.turns.SuiteForks;

/** Rows of one suite, from one build and under one set of JVM flags. A suite's run has one of these, and a comparison two. */
public final class SuiteSide implements Side {
    public final Suite suite;
    public final Selection selection;

    /** All rows that the selection makes, with their peers. */
    final Map<Case, Choice.Level> levels;

    final Map<String, Implementation.Status> statuses = new LinkedHashMap<>();

    private final Map<String, String> labels;
    private final RowSpec.Build build;
    private final Progress progress;
    private final Verifier verifier;
    private final Map<Case, Counts> counted = new HashMap<>();
    private final Map<Case, Mailbox> samples = new HashMap<>();
    private final Map<Case.Data, String> linkProblems = new HashMap<>();
    private final Map<String, List<Case>> notes = new LinkedHashMap<>();

    /** Checks the selection, and does no work yet. The labels are for the implementations that the user called otherwise. */
    public SuiteSide(
            Suite suite, Selection selection, Map<String, String> labels, RowSpec.Build build, Progress progress) {
        this.suite = suite;
        this.selection = selection;
        this.labels = labels;
        this.build = build;
        this.progress = progress;
        levels = RowPlan.of(suite, selection);
        verifier = new Verifier(suite, build);
    }

    /** The same code, on other rows. */
    public SuiteSide with(Selection other) {
        return new SuiteSide(suite, other, labels, build, progress);
    }

    @Override
    public String label(Case key) {
        return labels.getOrDefault(key.impl(), key.impl());
    }

    /** Those that a default run would time, without their peers. */
    @Override
    public List<Case> cases() {
        return Lists.where(
                levels.keySet(),
                key -> selection.impls().contains(key.impl()) && Effort.DEFAULT.times(requireNonNull(levels.get(key))));
    }

    /** Loads these rows and counts their bytes. Returns those that can run, and throws where an output is wrong. */
    public List<Case> verify(List<Case> keys, boolean forTiming) {
        List<String> unknown = Lists.where(Lists.distinct(keys, Case::impl), impl -> !statuses.containsKey(impl));
        Iterator<Implementation.Status> found = verifier.probe(unknown).iterator();
        unknown.forEach(impl -> statuses.put(impl, found.next()));
        for (List<Case> sameData :
                Lists.grouped(Lists.where(keys, key -> status(key).problem() == null), Case::data)) {
            try {
                count(sameData, forTiming);
            } catch (LinkageError e) {
                // A revision's class may load, and yet lack a method that the suite calls. Only using it shows that.
                if (build.jar() == null) {
                    throw e;
                }
                linkProblems.put(sameData.getFirst().data(), Failure.rootCause(e));
            }
        }
        return Lists.where(keys, counted::containsKey);
    }

    private void count(List<Case> keys, boolean forTiming) {
        Counts counts = verifier.count(keys.getFirst(), Lists.distinct(keys, Case::impl), selection.inputs(), progress);
        for (String note : Lists.concat(counts.notes(), forTiming ? counts.timingNotes() : List.of())) {
            notes.computeIfAbsent(note, _ -> new ArrayList<>()).add(keys.getFirst());
        }
        keys.forEach(key -> counted.put(key, counts));
        if (forTiming) {
            Mailbox sample = Mailbox.holding(counts.sample());
            keys.forEach(key -> samples.put(key, sample));
        }
        counts.setSample(List.of());
    }

    private Implementation.Status status(Case key) {
        return requireNonNull(statuses.get(key.impl()));
    }

    boolean isVerified(Case key) {
        return counted.containsKey(key);
    }

    /** It is asked once the rows have been verified. */
    @Override
    public Optional<String> problem(Case key) {
        if (isVerified(key)) {
            return Optional.empty();
        }
        return Optional.of(
                cases().contains(key)
                        ? whyUnverified(key)
                        : label(key) + " has no such row; choose the rows with --op or --workload");
    }

    String whyUnverified(Case key) {
        String words = build.jar() == null ? " is unavailable: " : " does not link with this build's benchmark: ";
        return label(key)
                + words
                + linkProblems.getOrDefault(key.data(), status(key).problem());
    }

    /** What verifying has found, to which times can be added. */
    public RowBuilder counted(Case key) {
        return requireNonNull(counted.get(key)).row(key).binding(status(key).binding());
    }

    @Override
    public Row row(Case key) {
        return counted(key).build();
    }

    /** The name of the side goes into messages. The rows of a family are timed on the same steps. */
    public RowSpec spec(Case key, String side, String family) {
        return RowSpec.of(suite, key, side, build, requireNonNull(samples.get(key)), family);
    }

    @Override
    public Profile sample(Case key, Sampler sampler) {
        return new SuiteForks(suite, 0, false).sample(spec(key, "", ""), sampler);
    }

    @Override
    public @Nullable String usersFile(Case key) {
        return status(key).usersFile();
    }

    @Override
    public Map<String, String> libraries() {
        Map<String, String> libraries = new TreeMap<>();
        statuses.values().forEach(status -> libraries.putAll(status.libraries()));
        return libraries;
    }

    /** A note on one set of data among several says which. */
    @Override
    public List<String> notes() {
        List<String> all = new ArrayList<>();
        notes.forEach((note, about) -> {
            String data = about.getFirst().label(counted.keySet());
            all.add(about.size() > 1 || data.isEmpty() ? note : "With " + data + ": " + note);
        });
        return all;
    }

    /** Equal for two runs that saw the same data. */
    String inputDigest() {
        Set<Long> digests = new TreeSet<>(Lists.distinct(counted.values(), Counts::digest));
        return UUID.nameUUIDFromBytes(digests.toString().getBytes(UTF_8))
                .toString()
                .replace("-", "");
    }
}
