package pagedyno.harness.compare;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import pagedyno.harness.host.Fork;
import pagedyno.harness.host.LinuxThreads;
import pagedyno.harness.host.Progress;
import pagedyno.harness.jars.JarBenchmark;
import pagedyno.harness.jars.JarFork;
import pagedyno.harness.jars.JarPlan;
import pagedyno.harness.jars.JarRound;
import pagedyno.harness.jars.JarRounds;
import pagedyno.harness.jars.JarRows;
import pagedyno.harness.jars.JarSide;
import pagedyno.harness.jars.Turns;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.JmhJson;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Verdict;

/** Compares two JMH jars. Each benchmark that both have gets rounds of its own. */
public final class JarComparison extends Comparison {
    private final JarSide a;
    private final JarSide b;
    private final List<Benchmark> benchmarks = new ArrayList<>();

    /** A benchmark on both sides, with a row for each of JMH's results. */
    private final class Benchmark implements Batch {
        final JarRounds rounds;
        final List<JarRow> rows = new ArrayList<>();
        boolean isBroken;
        double wholeSeconds;
        double shortSeconds;

        Benchmark(JarRounds rounds) {
            this.rounds = rounds;
            rounds.b.rows().forEach((key, label) -> rows.add(new JarRow(key, label, rounds, cases.size(), gates)));
            rows.forEach(row -> tests.put(row.key, row.score));
        }

        private boolean wantsAWholeRound() {
            return rows.stream().anyMatch(row -> !row.isSettled() && row.wantsAWholeRound());
        }

        @Override
        public double nextSeconds(boolean oneLook) {
            if (isBroken
                    || rows.stream().allMatch(JarRow::isSettled)
                    || (oneLook && rounds.kept.size() >= SequentialTest.QUICK_LOOK)) {
                return Double.NaN;
            }
            return wantsAWholeRound() ? wholeSeconds : shortSeconds;
        }

        @Override
        public Runnable runRound() {
            long start = System.nanoTime();
            try {
                JarRound round = rounds.run(wantsAWholeRound());
                double seconds = (double) (System.nanoTime() - start) / 1e9;
                return () -> add(round, seconds);
            } catch (Fork.Broken broken) {
                return () -> fail(b.keepLog(rounds.b.key(), broken));
            }
        }

        private void add(JarRound round, double seconds) {
            if (!rows.stream().allMatch(row -> row.hasScore(round))) {
                fail("it finished no operation in an iteration, so JMH has no score for it");
                return;
            }
            if (rounds.kept.isEmpty()) {
                shortSeconds = Math.min(seconds, JarPlan.START_SECONDS + seconds * rounds.shortShare());
            } else if (!round.isWhole() || rounds.shortShare() == 1) {
                shortSeconds = seconds;
            }
            wholeSeconds = round.isWhole() ? seconds : wholeSeconds;
            rounds.kept.add(round);
            for (JarRow row : rows) {
                row.add(round);
                row.fill(restart(row.key), a.label(row.key), shortSeconds);
            }
        }

        private void fail(String cause) {
            isBroken = true;
            rows.forEach(row -> leaveOut(row.key, cause));
        }
    }

    public JarComparison(JarSide a, JarSide b, Gates gates, JarFork.Starter starter, Progress progress) {
        super(a, b, gates, progress);
        this.a = a;
        this.b = b;
        for (JarBenchmark ofB : b.benchmarks.values()) {
            JarBenchmark ofA = a.benchmarks.get(ofB.key());
            if (ofA == null) {
                ofB.rows()
                        .keySet()
                        .forEach(key -> restart(key).binding(Binding.JAVA).verdict(Verdict.NEW));
            } else {
                List<Case> keys = Lists.concat(ofA.rows().keySet(), ofB.rows().keySet());
                ofA.otherUnitIn(ofB).ifPresent(cause -> keys.forEach(key -> leaveOut(key, cause)));
            }
        }
        for (Case key : Lists.where(comparable(), b.benchmarks::containsKey)) {
            int cores = Runtime.getRuntime().availableProcessors();
            benchmarks.add(new Benchmark(new JarRounds(a.benchmark(key), b.benchmark(key), starter, cores)));
        }
        batches.addAll(benchmarks);
    }

    public JarPlan plan() {
        double seconds = benchmarks.stream()
                .mapToDouble(one -> one.rounds.leastSeconds())
                .sum();
        return new JarPlan(cases, benchmarks.stream().map(one -> one.rounds.b).toList(), seconds);
    }

    @Override
    Method method() {
        List<JarRounds> timed = Lists.distinct(
                Lists.where(benchmarks, one -> !one.isBroken && !one.rounds.kept.isEmpty()), one -> one.rounds);
        Map<String, String> files = new TreeMap<>(a.logs);
        files.putAll(b.logs);
        files.put("jmh-a.json", asJmh(timed, JarRound::a));
        files.put("jmh-b.json", asJmh(timed, JarRound::b));
        ComparedSides.Jars jars = new ComparedSides.Jars(a.jar.digests(), b.jar.digests(), timing(timed));
        return new Method(
                true, commonFlags(timed, JarRound::a), commonFlags(timed, JarRound::b), remarks(timed), jars, files);
    }

    private static String asJmh(List<JarRounds> timed, Function<JarRound, Turns> side) {
        return JmhJson.of(timed.stream().map(rounds -> rounds.asJmh(side)).toList());
    }

    private static List<String> commonFlags(List<JarRounds> timed, Function<JarRound, Turns> side) {
        return Lists.common(timed.stream()
                .map(rounds -> side.apply(rounds.kept.getFirst()).jvmArguments())
                .toList());
    }

    private List<String> timing(List<JarRounds> timed) {
        List<String> sentences = b.phases.sentences(
                timed.stream().flatMap(one -> Stream.of(one.a, one.b)).toList());
        List<String> heap =
                timed.stream().flatMap(JarRounds::heapFlags).distinct().toList();
        if (!heap.isEmpty()) {
            sentences.add("Benchmarks that allocate much got " + String.join(" ", heap) + ".");
        }
        if (!LinuxThreads.ARE_KNOWN) {
            sentences.add("There is no CPU time, since that is read from Linux's /proc.");
        }
        return sentences;
    }

    /** Each once, with the rows of which it holds. */
    private List<String> remarks(List<JarRounds> timed) {
        Map<String, List<String>> rows = new LinkedHashMap<>();
        for (JarRounds one : timed) {
            for (String remark : one.remarks) {
                rows.computeIfAbsent(remark, _ -> new ArrayList<>()).add(JarRows.label(one.b.key(), cases));
            }
        }
        return rows.entrySet().stream()
                .map(remark -> String.join(", ", remark.getValue()) + ": " + remark.getKey())
                .toList();
    }
}
