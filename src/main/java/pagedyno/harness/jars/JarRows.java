package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.guest.Lister;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;

/** Chooses the rows of JMH jars, and names them: each mode of a benchmark, with each combination of its parameters. */
public record JarRows(List<Pattern> include, List<Pattern> exclude, Map<String, List<String>> params, Phases phases) {
    /** In a result file, such a row has this as its suite, and JMH's short name of its mode as its workload. */
    public static final String SUITE = "jmh";

    private static final Map<String, String> MODES =
            Map.of("thrpt", "throughput", "avgt", "average time", "sample", "sample time", "ss", "single shot");

    /**
     * The rows of all jars get the last one's path as their implementation. Refuses a choice that leaves no row, and a
     * parameter that none of them has.
     */
    public List<JarSide> of(List<JmhJar> jars) {
        List<Lister.Contents> contents =
                jars.parallelStream().map(JmhJar::contents).toList();
        List<Declared> all =
                contents.stream().flatMap(one -> one.benchmarks().stream()).toList();
        check(all, String.join(" and ", Lists.distinct(jars, jar -> jar.path().toString())));
        Map<String, List<String>> byShortName =
                Lists.byKey(Lists.distinct(all, Declared::name), JarRows::withoutPackage);
        String impl = jars.getLast().path().toString();
        List<JarSide> sides = new ArrayList<>();
        for (Lister.Contents held : contents) {
            JarSide side = new JarSide(jars.get(sides.size()), held.jmhVersion(), phases);
            for (Declared one : Lists.where(held.benchmarks(), this::takes)) {
                String name = withoutPackage(one.name());
                String op = requireNonNull(byShortName.get(name)).size() == 1 ? name : one.name();
                settings(one)
                        .forEach(values ->
                                side.add(new Case(SUITE, impl, op, one.mode().shortLabel(), values), one));
            }
            sides.add(side);
        }
        return sides;
    }

    /** With nothing to include, it takes all. */
    private boolean takes(Declared benchmark) {
        Predicate<Pattern> finds = pattern -> pattern.matcher(benchmark.name()).find();
        return (include.isEmpty() || include.stream().anyMatch(finds))
                && exclude.stream().noneMatch(finds);
    }

    private Set<SortedMap<String, String>> settings(Declared benchmark) {
        List<Parameter> parameters = new ArrayList<>();
        for (Map.Entry<String, List<String>> one : benchmark.params().entrySet()) {
            parameters.add(
                    new Parameter(one.getKey(), "", Choice.of(Choice.Level.QUICK, one.getValue()), "", Optional::of));
        }
        return Parameter.settings(parameters, params).keySet();
    }

    private void check(List<Declared> all, String jars) {
        List<Declared> chosen = Lists.where(all, this::takes);
        if (chosen.isEmpty()) {
            throw Failure.usage(jars + ": no benchmark matches, among "
                    + NumberText.count(Lists.distinct(all, Declared::name).size())
                    + "; --list without --benchmark and --exclude names them all");
        }
        for (String name : params.keySet()) {
            if (chosen.stream().noneMatch(one -> one.params().containsKey(name))) {
                throw Failure.usage(jars + ": none of the chosen benchmarks has the parameter '" + name + "'");
            }
        }
    }

    private static String withoutPackage(String name) {
        return name.replaceFirst("^([a-z_]\\w*\\.)+(?=[^.]+\\.)", "");
    }

    public static boolean has(Case row) {
        return row.suite().equals(SUITE);
    }

    /** Class and method, the mode where that is a single shot or one of several, and all parameters. */
    public static List<String> name(Case row, Collection<Case> among) {
        boolean namesMode = row.workload().equals(Mode.SingleShotTime.shortLabel())
                || among.stream()
                        .anyMatch(other ->
                                other.op().equals(row.op()) && !other.workload().equals(row.workload()));
        List<String> mode = namesMode ? List.of(MODES.getOrDefault(row.workload(), row.workload())) : List.of();
        return Lists.concat(List.of(row.op()), mode, row.settings());
    }

    public static String label(Case row, Collection<Case> among) {
        return String.join(" ", name(row, among));
    }
}
