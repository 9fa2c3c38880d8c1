package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import pagedyno.harness.Choice;
import pagedyno.harness.Parameter;
import pagedyno.harness.Selection;
import pagedyno.harness.guest.Listed;
import pagedyno.harness.host.Digests;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.turns.Entrant;

/** The rows of a JMH jar that the user has chosen: each benchmark, with each combination of its parameters. */
public final class JarRows {
    /** In a result file, such a row has this as its suite. */
    public static final String SUITE = "jmh";

    private final JmhJar jar;
    private final JmhJar.Contents contents;
    private final String digest;
    private final Map<Case, Listed> rows = new LinkedHashMap<>();

    /** With no pattern, it takes all. The rows get {@code impl} as their implementation. */
    public JarRows(JmhJar jar, String impl, List<Pattern> patterns, Map<String, List<String>> params) {
        this.jar = jar;
        contents = jar.contents();
        digest = Digests.named(jar.path());
        for (Listed benchmark : contents.benchmarks()) {
            if (patterns.isEmpty()
                    || patterns.stream()
                            .anyMatch(
                                    pattern -> pattern.matcher(benchmark.name()).find())) {
                List<Parameter> parameters = benchmark.params().entrySet().stream()
                        .map(param -> new Parameter(
                                param.getKey(),
                                "",
                                Choice.of(Choice.Level.QUICK, param.getValue()),
                                "",
                                Optional::of,
                                (_, _) -> true))
                        .toList();
                new Selection(List.of(), List.of(), List.of(), params, List.of(), null)
                        .settings(parameters, "", "")
                        .keySet()
                        .forEach(values -> rows.put(new Case(SUITE, impl, op(benchmark), "", values), benchmark));
            }
        }
    }

    /** Refuses a choice that leaves no row in any of the jars, and a parameter that none of their rows has. */
    public static void checkChoice(List<JarRows> jars, Set<String> params) {
        String names =
                jars.stream().map(rows -> rows.jar.path().toString()).distinct().collect(joining(" and "));
        if (jars.stream().allMatch(rows -> rows.rows.isEmpty())) {
            throw Failure.usage(names + ": no benchmark matches, among "
                    + jars.getLast().contents.benchmarks().stream()
                            .limit(5)
                            .map(Listed::name)
                            .collect(joining(", ")));
        }
        for (String name : params) {
            if (jars.stream()
                    .flatMap(rows -> rows.rows.values().stream())
                    .noneMatch(one -> one.params().containsKey(name))) {
                throw Failure.usage(names + ": none of the chosen benchmarks has the parameter '" + name + "'");
            }
        }
    }

    /** Class and method; with the package where another benchmark would have the same name. */
    private String op(Listed benchmark) {
        String name = withoutPackage(benchmark);
        return contents.benchmarks().stream()
                                .filter(other -> withoutPackage(other).equals(name))
                                .count()
                        == 1
                ? name
                : benchmark.name();
    }

    private static String withoutPackage(Listed benchmark) {
        return benchmark.name().replaceFirst("^([a-z_]\\w*\\.)+(?=[^.]+\\.)", "");
    }

    public JmhJar jar() {
        return jar;
    }

    public Set<Case> cases() {
        return rows.keySet();
    }

    /** Says why turns cannot measure a row, as far as the jar's list shows it. */
    public Optional<String> problem(Case key) {
        Listed benchmark = rows.get(key);
        if (benchmark == null) {
            return Optional.of(jar.path() + " has no such benchmark");
        }
        if (benchmark.isSingleShot()) {
            return Optional.of("it is a single shot, which turns would repeat until it is warm");
        }
        return benchmark.params().keySet().stream()
                .filter(name -> !key.params().containsKey(name))
                .findFirst()
                .map(name -> "its parameter " + name + " has no value; give one with --param");
    }

    public Entrant entrant(Case key, String side) {
        return new Entrant(
                key,
                Binding.JAVA,
                side,
                0,
                null,
                requireNonNull(rows.get(key)).name(),
                "",
                jar.jvmArguments(),
                0,
                true);
    }

    /** The jar's name and digest. */
    public String digest() {
        return digest;
    }

    public Map<String, String> libraries() {
        return Map.of(jar.path().toString(), digest + ", with JMH " + contents.jmhVersion());
    }
}
