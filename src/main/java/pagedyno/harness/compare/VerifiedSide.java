package pagedyno.harness.compare;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.run.Verifier;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Selection;
import pagedyno.harness.turns.Mailbox;
import pagedyno.harness.turns.RowSpec;

/** The A or the B of some pairs, which share a build and JVM flags. It is verified on each set of data once. */
final class VerifiedSide {
    private final String letter;
    private final Map<String, Side.Live> byRow = new LinkedHashMap<>();
    private final Collection<Side.Live> sides = byRow.values();
    private final Selection selection;
    private final Progress progress;
    private final Verifier verifier;
    private final Map<Case.Data, Counts> counted = new HashMap<>();
    private final Map<Case.Data, Path> samples = new HashMap<>();
    private final Map<Case.Data, Optional<String>> linkProblems = new HashMap<>();

    VerifiedSide(
            String letter, List<Pair> pairs, Function<Pair, Side.Live> own, Selection selection, Progress progress) {
        this.letter = letter;
        pairs.forEach(pair -> byRow.put(pair.b().impl(), own.apply(pair)));
        this.selection = selection;
        this.progress = progress;
        Side.Live any = own.apply(pairs.getFirst());
        verifier = new Verifier(any.suite(), any.jar(), any.jvmArguments());
        var _ = verifier.load(sides.stream().map(Side.Live::impl).toList());
    }

    Collection<Case> cases() {
        return byRow.entrySet().stream()
                .flatMap(side -> side.getValue().cases(selection).stream().map(key -> key.withImpl(side.getKey())))
                .toList();
    }

    Optional<String> problem(Case key) {
        Side.Live side = requireNonNull(byRow.get(key.impl()));
        return side.cases(selection).contains(key.withImpl(side.impl()))
                ? Optional.ofNullable(verifier.status(side.impl()).problem())
                        .or(() -> side.jar() == null
                                ? Optional.empty()
                                : linkProblems.computeIfAbsent(key.data(), _ -> linkProblem(key)))
                        .map(side::failedToLoad)
                : Optional.of(side.label() + " has no such row; choose the rows with --op or --workload");
    }

    /** A revision's class may load, and yet lack a method that the suite calls. Only using it shows that. */
    private Optional<String> linkProblem(Case key) {
        try {
            var _ = counts(key);
            return Optional.empty();
        } catch (LinkageError e) {
            return Optional.of(Failure.rootCause(e));
        }
    }

    private Counts counts(Case key) {
        return counted.computeIfAbsent(key.data(), _ -> count(key));
    }

    /** It is verified on all of the input. */
    PairedRow.OneSide enter(Case key) {
        Side.Live side = requireNonNull(byRow.get(key.impl()));
        Case own = key.withImpl(side.impl());
        RowBuilder row =
                counts(key).row(own).binding(verifier.status(side.impl()).binding());
        Path sample = requireNonNull(samples.get(key.data()));
        return new PairedRow.OneSide(
                side.label(),
                RowSpec.of(side.suite(), own, sample, key.impl(), side.jvmArguments())
                        .onSide(letter + " (" + side.label() + ")", side.jar()),
                row,
                verifier.status(side.impl()).usersFile());
    }

    private Counts count(Case key) {
        List<String> impls = sides.stream()
                .filter(side -> verifier.status(side.impl()).problem() == null)
                .map(Side.Live::impl)
                .toList();
        try {
            Counts counts = verifier.count(key, impls, selection.inputs(), progress);
            samples.put(key.data(), Mailbox.holding(counts.sample()));
            counts.setSample(List.of());
            return counts;
        } catch (Failure e) {
            throw Watchdog.keptABlock() ? new Failure(letter + ": " + e.getMessage()) : e;
        }
    }

    Stream<String> notes() {
        return counted.values().stream()
                .flatMap(counts -> Stream.concat(counts.notes().stream(), counts.timingNotes().stream()));
    }

    Map<String, String> libraries() {
        Map<String, String> libraries = new TreeMap<>();
        sides.forEach(side -> libraries.putAll(verifier.status(side.impl()).libraries()));
        return libraries;
    }
}
