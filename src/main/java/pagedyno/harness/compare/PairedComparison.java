package pagedyno.harness.compare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import pagedyno.harness.Counts;
import pagedyno.harness.Selection;
import pagedyno.harness.Suite;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.turns.Mailbox;
import pagedyno.harness.turns.Rounds;

/** Compares live sides, which take turns in the same JVMs. */
public final class PairedComparison {
    /** Rounds differ more than turns do, so they are short. */
    private static final int MILLIS_EACH_ROW = 50;

    private final double countingSeconds;
    private final Question question;
    private final Progress progress;
    private final Rounds rounds;
    private final List<Contest> contests = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();

    /** All pairs belong to one suite. */
    public PairedComparison(List<Pair> pairs, Selection selection, Question question, Progress progress) {
        long start = System.nanoTime();
        this.question = question;
        this.progress = progress;
        Suite suite = pairs.getFirst().b().suite();
        rounds = new Rounds(suite, MILLIS_EACH_ROW, false);
        Map<Case, Pair> cases = new LinkedHashMap<>();
        pairs.forEach(pair -> pair.cases(selection).forEach(key -> cases.put(key, pair)));
        Map<List<Object>, Path> samples = new HashMap<>();
        cases.forEach((key, pair) -> {
            Path sample = samples.computeIfAbsent(key.data(), _ -> {
                Counts counts = Watchdog.watch(() -> suite.count(key, pair.usersCode(), selection.inputs(), progress));
                notes.addAll(counts.notes());
                notes.addAll(counts.timingNotes());
                return Mailbox.holding(counts.sample());
            });
            contests.add(new Contest(pair, key, sample, new SequentialTest(cases.size(), question), rounds));
        });
        countingSeconds = (double) (System.nanoTime() - start) / 1e9;
    }

    /** The time that the counting took is part of the limit. */
    public void measure(int maxSeconds, boolean oneLook) {
        new ContestSchedule(contests, rounds, question.gate() != null)
                .run(maxSeconds - countingSeconds, oneLook, progress);
        contests.stream()
                .filter(Contest::hasNothingToTime)
                .forEach(contest -> notes.add(contest.b.key().impl() + " "
                        + contest.b.key().op() + " was left out: a side stored every page uncompressed."));
        contests.removeIf(Contest::hasNothingToTime);
        if (contests.isEmpty()) {
            throw new Failure("there is nothing to time: a side stored every page uncompressed");
        }
    }

    /** Writes B's flame graph for each row, coloured by how it differs from A's. */
    public void profile(Profiles profiles) {
        List<Case> cases = contests.stream().map(contest -> contest.b.key()).toList();
        for (Contest contest : contests) {
            Case key = contest.b.key();
            List<String> name = new ArrayList<>(List.of(
                    "compare", contest.sides.a().label(), contest.sides.b().label(), key.op()));
            name.addAll(key.distinctionsAmong(cases));
            profiles.write(
                            name,
                            rounds.sample(contest.b, profiles.sampler()),
                            rounds.sample(contest.a, profiles.sampler()))
                    .accept(contest.row);
        }
    }

    public Run result(Environment environment, List<Unavailable> leftOut) {
        Map<String, String> libraries = new TreeMap<>();
        contests.stream()
                .flatMap(contest -> Stream.of(contest.sides.a(), contest.sides.b()))
                .distinct()
                .forEach(side -> libraries.putAll(
                        side.suite().implementation(side.impl()).probe().libraries()));
        notes.addAll(rounds.notes());
        Contest first = contests.getFirst();
        return Run.of(
                        "compare",
                        environment.with(libraries, null).forkedWith(rounds.jvmArguments(first.b)),
                        contests.stream().map(Contest::result).toList(),
                        leftOut,
                        List.copyOf(notes))
                .withDetails(Map.of("forkArgumentsA", rounds.jvmArguments(first.a)));
    }
}
