package pagedyno.harness.jars;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.host.Digests;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;
import pagedyno.harness.suite.Selection;

/** The benchmarks of a JMH jar that the user has chosen: each mode, with each combination of the parameters. */
public record JarRows(JmhJar jar, JmhJar.Contents contents, Map<Case, JarBenchmark> benchmarks) {
    /** In a result file, such a row has this as its suite, and JMH's short name of its mode as its workload. */
    public static final String SUITE = "jmh";

    private static final Map<String, String> MODES =
            Map.of("thrpt", "throughput", "avgt", "average time", "sample", "sample time", "ss", "single shot");

    /** With nothing to include, it takes all. */
    public record Filter(List<Pattern> include, List<Pattern> exclude, Map<String, List<String>> params) {
        boolean takes(Declared benchmark) {
            return (include.isEmpty() || finds(include, benchmark)) && !finds(exclude, benchmark);
        }

        private static boolean finds(List<Pattern> patterns, Declared benchmark) {
            return patterns.stream()
                    .anyMatch(one -> one.matcher(benchmark.name()).find());
        }
    }

    /**
     * The rows of all jars get the last one's path as their implementation. Refuses a filter that leaves no row, and a
     * parameter that none of them has.
     */
    public static List<JarRows> of(List<JmhJar> jars, Filter filter, Phases phases) {
        List<JmhJar.Contents> contents =
                jars.parallelStream().map(JmhJar::contents).toList();
        List<String> names = contents.stream()
                .flatMap(one -> one.benchmarks().stream())
                .map(Declared::name)
                .distinct()
                .toList();
        Map<String, List<String>> byShortName = Lists.byKey(names, JarRows::withoutPackage);
        List<JarRows> all = new ArrayList<>();
        for (JmhJar jar : jars) {
            JarRows rows = new JarRows(jar, contents.get(all.size()), new LinkedHashMap<>());
            for (Declared one : rows.contents.benchmarks()) {
                if (filter.takes(one)) {
                    String name = withoutPackage(one.name());
                    boolean isUnique = byShortName.getOrDefault(name, names).size() == 1;
                    rows.add(one, jars.getLast().path().toString(), isUnique ? name : one.name(), filter, phases);
                }
            }
            all.add(rows);
        }
        check(all, names.size(), filter);
        return all;
    }

    private void add(Declared benchmark, String impl, String op, Filter filter, Phases phases) {
        List<Parameter> parameters = benchmark.params().entrySet().stream()
                .map(param -> new Parameter(
                        param.getKey(),
                        "",
                        Choice.of(Choice.Level.QUICK, param.getValue()),
                        "",
                        Optional::of,
                        (_, _) -> true))
                .toList();
        new Selection(List.of(), List.of(), List.of(), filter.params, List.of(), null)
                .settings(parameters, "", "").keySet().stream()
                        .map(values ->
                                new Case(SUITE, impl, op, benchmark.mode().shortLabel(), values))
                        .forEach(key -> benchmarks.put(
                                key,
                                new JarBenchmark(
                                        jar, key, benchmark, phases.warmup(benchmark), phases.measurement(benchmark))));
    }

    private static void check(List<JarRows> jars, int held, Filter filter) {
        String names =
                jars.stream().map(rows -> rows.jar.path().toString()).distinct().collect(joining(" and "));
        List<JarBenchmark> chosen =
                jars.stream().flatMap(rows -> rows.benchmarks.values().stream()).toList();
        if (chosen.isEmpty()) {
            throw Failure.usage(names + ": no benchmark matches, among " + NumberText.count(held)
                    + "; --list without --benchmark and --exclude names them all");
        }
        for (String name : filter.params.keySet()) {
            if (chosen.stream().noneMatch(one -> one.declared().params().containsKey(name))) {
                throw Failure.usage(names + ": none of the chosen benchmarks has the parameter '" + name + "'");
            }
        }
    }

    private static String withoutPackage(String name) {
        return name.replaceFirst("^([a-z_]\\w*\\.)+(?=[^.]+\\.)", "");
    }

    /** Class and method, the mode where that is a single shot or one of several, and all parameters. */
    public static List<String> name(Case row, Collection<Case> among) {
        boolean namesMode = row.workload().equals(Mode.SingleShotTime.shortLabel())
                || among.stream()
                        .anyMatch(other ->
                                other.op().equals(row.op()) && !other.workload().equals(row.workload()));
        return Lists.concat(
                List.of(row.op()),
                namesMode ? List.of(MODES.getOrDefault(row.workload(), row.workload())) : List.of(),
                row.params().entrySet().stream().map(Object::toString).toList());
    }

    public static String label(Case row, Collection<Case> among) {
        return String.join(" ", name(row, among));
    }

    public Map<String, String> libraries() {
        return Map.of(jar.path().toString(), Digests.named(jar.path()) + ", with JMH " + contents.jmhVersion());
    }
}
