package pagedyno.harness.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Digests;
import pagedyno.harness.host.LinuxThreads;
import pagedyno.harness.host.Progress;
import pagedyno.harness.jars.Fork;
import pagedyno.harness.jars.JarBenchmark;
import pagedyno.harness.jars.JarPlan;
import pagedyno.harness.jars.JarProfiles;
import pagedyno.harness.jars.JarRounds;
import pagedyno.harness.jars.JarRounds.Round;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.jars.Phases;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Verdict;

/** Compares two JMH jars. The benchmarks get a round each in turn, until each is decided or the time is up. */
public final class JarComparison implements LiveComparison {
    private final JarRows a;
    private final JarRows b;
    private final Phases phases;
    private final Progress progress;
    private final List<Case> cases;
    private final AskedRows asked = new AskedRows();
    private final List<Compared> benchmarks = new ArrayList<>();
    private final Map<String, String> logs = new TreeMap<>();
    private final List<String> notes = new ArrayList<>();

    /** A benchmark that both sides have, with a row for each of JMH's results. */
    private static final class Compared {
        final JarBenchmark a;
        final JarBenchmark b;
        final JarRounds rounds;
        final List<JarRow> rows = new ArrayList<>();
        Consumer<RowBuilder> profile = _ -> {};
        boolean isBroken;
        double wholeSeconds;
        double shortSeconds;

        Compared(JarBenchmark a, JarBenchmark b, Fork.Starter starter) {
            this.a = a;
            this.b = b;
            rounds = new JarRounds(a, b, starter, Runtime.getRuntime().availableProcessors());
        }

        boolean isOpen() {
            return !isBroken && !rows.stream().allMatch(JarRow::isSettled);
        }

        boolean hasResult() {
            return !isBroken && !rounds.rounds().isEmpty();
        }

        boolean wantsAWholeRound() {
            return rows.stream().anyMatch(row -> !row.isSettled() && row.wantsAWholeRound());
        }

        double nextSeconds() {
            return wantsAWholeRound() ? wholeSeconds : shortSeconds;
        }
    }

    public JarComparison(
            JarRows a, JarRows b, Phases phases, Question question, Fork.Starter starter, Progress progress) {
        this.a = a;
        this.b = b;
        this.phases = phases;
        this.progress = progress;
        cases = Stream.of(b, a)
                .flatMap(side -> side.benchmarks().values().stream())
                .flatMap(one -> one.rows().stream())
                .distinct()
                .toList();
        cases.forEach(asked::ask);
        for (JarBenchmark inB : b.benchmarks().values()) {
            JarBenchmark inA = a.benchmarks().get(inB.key());
            if (inA == null) {
                inB.rows()
                        .forEach(key -> asked.close(new RowBuilder(key)
                                .binding(Binding.JAVA)
                                .verdict(Verdict.NEW)
                                .build()));
                continue;
            }
            inA.problem()
                    .or(inB::problem)
                    .or(() -> inA.otherUnitIn(inB))
                    .ifPresentOrElse(
                            cause -> Lists.concat(inA.rows(), inB.rows()).forEach(key -> asked.leaveOut(key, cause)),
                            () -> enter(new Compared(inA, inB, starter), question));
        }
        a.benchmarks().values().stream()
                .filter(inA -> !b.benchmarks().containsKey(inA.key()))
                .flatMap(inA -> inA.rows().stream())
                .forEach(key -> asked.leaveOut(key, b.jar().path() + " has no such benchmark, mode or parameter"));
    }

    private void enter(Compared one, Question question) {
        List<String> labels =
                Lists.concat(List.of(TurnProfiler.PRIMARY), one.b.declared().methods());
        for (int i = 0; i < labels.size(); i++) {
            one.rows.add(new JarRow(one.b.rows().get(i), labels.get(i), one.rounds, cases.size(), question));
        }
        benchmarks.add(one);
    }

    public JarPlan plan() {
        return JarPlan.of(
                cases,
                benchmarks.stream()
                        .mapToDouble(one -> one.rounds.leastSeconds())
                        .sum(),
                benchmarks.stream().map(one -> one.b).toList(),
                phases);
    }

    /** Those that both sides can run. */
    public int benchmarks() {
        return benchmarks.size();
    }

    @Override
    public void measure(double maxSeconds, boolean oneLook) {
        long end = System.nanoTime() + Math.round(maxSeconds * 1e9);
        benchmarks.forEach(this::runRound);
        for (boolean ran = true; ran; ) {
            ran = false;
            for (Compared one : benchmarks) {
                boolean hadItsLook = oneLook && one.rounds.rounds().size() >= SequentialTest.QUICK_LOOK;
                if (one.isOpen() && !hadItsLook && one.nextSeconds() <= (double) (end - System.nanoTime()) / 1e9) {
                    runRound(one);
                    ran = true;
                }
            }
        }
        progress.show("");
    }

    private void runRound(Compared one) {
        long start = System.nanoTime();
        try {
            Round round = one.rounds.run(one.wantsAWholeRound());
            add(one, round, (double) (System.nanoTime() - start) / 1e9);
        } catch (Fork.Broken broken) {
            String log = JarProfiles.logOf(JarRows.name(one.b.key(), cases));
            leaveOut(one, broken.getMessage() + "; the end of its output is in " + log);
            synchronized (this) {
                logs.put(log, broken.log);
            }
        }
        Map<String, SequentialTest> tests = new LinkedHashMap<>();
        benchmarks.stream()
                .filter(Compared::hasResult)
                .flatMap(some -> some.rows.stream())
                .forEach(row -> tests.put(JarRows.label(row.key, cases), row.score));
        long begun = benchmarks.stream()
                .filter(some -> some.isBroken || some.hasResult())
                .count();
        Estimates.show(
                tests,
                begun < benchmarks.size()
                        ? "; " + begun + " of " + benchmarks.size() + " benchmarks have had a round"
                        : "",
                progress);
    }

    private synchronized void add(Compared one, Round round, double seconds) {
        if (!one.rows.stream().allMatch(row -> row.hasScore(round))) {
            leaveOut(one, "it finished no operation in an iteration, so JMH has no score for it");
            return;
        }
        if (one.rounds.rounds().isEmpty()) {
            one.shortSeconds = Math.min(seconds, JarPlan.START_SECONDS + seconds * one.rounds.shortShare());
        } else if (!round.isWhole() || one.rounds.shortShare() == 1) {
            one.shortSeconds = seconds;
        }
        one.wholeSeconds = round.isWhole() ? seconds : one.wholeSeconds;
        one.rounds.keep(round);
        one.rows.forEach(row -> row.add(round));
    }

    private synchronized void leaveOut(Compared one, String cause) {
        one.isBroken = true;
        one.rows.forEach(row -> asked.leaveOut(row.key, cause));
    }

    @Override
    public void profile(Profiles profiles) {
        for (Compared one : benchmarks.stream().filter(Compared::hasResult).toList()) {
            List<String> name = Lists.concat(
                    List.of("compare", a.jar().path().toString(), b.jar().path().toString()),
                    JarRows.name(one.b.key(), cases));
            try {
                one.profile = profiles.write(
                        name,
                        Digests.named(b.jar().path()),
                        JarProfiles.sample(one.b, profiles.sampler()),
                        JarProfiles.sample(one.a, profiles.sampler()));
            } catch (Fork.Broken | Profiles.NoSamples e) {
                notes.add(JarRows.label(one.b.key(), cases) + " was not profiled: " + e.getMessage() + ".");
            }
        }
    }

    @Override
    public synchronized Comparison.Measured result(Environment environment) {
        List<Compared> timed = benchmarks.stream().filter(Compared::hasResult).toList();
        for (Compared one : timed) {
            for (JarRow row : one.rows) {
                RowBuilder result = row.result(a.jar().path().toString(), one.shortSeconds);
                if (row.key.equals(one.b.key())) {
                    one.profile.accept(result);
                }
                asked.close(result.build());
            }
        }
        Map<String, String> files = new TreeMap<>(logs);
        files.put(
                "jmh-a.json",
                JmhJson.of(timed.stream().map(one -> one.rounds.asJmh(0)).toList()));
        files.put(
                "jmh-b.json",
                JmhJson.of(timed.stream().map(one -> one.rounds.asJmh(1)).toList()));
        Environment ofJars = environment.with(a.libraries(), null).with(b.libraries(), null);
        return new Comparison.Measured(
                asked.asRun(ofJars.forkedOnlyWith(commonFlags(timed, 1)), Lists.concat(remarks(timed), notes)),
                true,
                commonFlags(timed, 0),
                new Comparison.Jars(a.jar().digests(), b.jar().digests(), timing(timed)),
                files);
    }

    private static List<String> commonFlags(List<Compared> timed, int side) {
        return Lists.common(
                timed.stream().map(one -> one.rounds.jvmArguments(side)).toList());
    }

    private List<String> timing(List<Compared> timed) {
        List<String> sentences = phases.sentences(
                timed.stream().flatMap(one -> Stream.of(one.a, one.b)).toList());
        List<String> heap = timed.stream()
                .flatMap(one -> one.rounds.heapFlags().stream())
                .distinct()
                .toList();
        if (!heap.isEmpty()) {
            sentences.add("Benchmarks that allocate much got " + String.join(" ", heap) + ".");
        }
        if (!LinuxThreads.ARE_KNOWN) {
            sentences.add("There is no CPU time, since that is read from Linux's /proc.");
        }
        return sentences;
    }

    /** Each once, with the rows of which it holds. */
    private List<String> remarks(List<Compared> timed) {
        Map<String, List<String>> rows = new LinkedHashMap<>();
        for (Compared one : timed) {
            Stream.concat(
                            one.a.differencesIn(one.b).stream()
                                    .map(fact -> "Each side ran as it declares: " + fact + "."),
                            one.rounds.remarks().stream())
                    .forEach(remark -> rows.computeIfAbsent(remark, _ -> new ArrayList<>())
                            .add(JarRows.label(one.b.key(), cases)));
        }
        return rows.entrySet().stream()
                .map(remark -> String.join(", ", remark.getValue()) + ": " + remark.getKey())
                .toList();
    }
}
