package pagedyno.harness;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.infra.BenchmarkParams;
import pagedyno.harness.Choice.Level;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/** The rows that the user asked for. An empty list stands for the defaults. */
public record Selection(
        List<String> impls,
        List<String> ops,
        List<String> workloads,
        Map<String, List<String>> params,
        List<Path> inputs,
        @Nullable String peer) {

    private static final int MAX_CASES = 20_000;

    public Selection withImpls(List<String> names) {
        return new Selection(names, ops, workloads, params, inputs, peer);
    }

    /** The row that JMH's parameters name. Those that do not apply to it are dropped, as they are in a table. */
    static Case caseOf(Suite suite, BenchmarkParams jmh) {
        String op = jmh.getBenchmark().substring(jmh.getBenchmark().lastIndexOf('.') + 1);
        String workload = known("workload", suite.catalogue().workloads()).apply(jmh.getParam("workload"));
        SortedMap<String, String> values = new TreeMap<>();
        for (Parameter parameter : suite.catalogue().parameters()) {
            if (parameter.applies().test(op, workload) && jmh.getParamsKeys().contains(parameter.name())) {
                values.put(
                        parameter.name(),
                        parameter
                                .choose(List.of(jmh.getParam(parameter.name())))
                                .getFirst()
                                .value());
            }
        }
        Case key = new Case(
                suite.catalogue().suite(),
                suite.implementation(jmh.getParam("impl")).name(),
                op,
                workload,
                values);
        suite.checkFeasible(key);
        return key;
    }

    /** {@code --peer} is for the rows that the catalogue does not list or, where there are none, for all. */
    public List<String> peersOf(Suite suite, String impl) {
        Predicate<String> listed =
                name -> name.equals("all") || suite.catalogue().find(name).isPresent();
        if (peer == null || (listed.test(impl) && !impls.stream().allMatch(listed))) {
            return suite.implementation(impl).peers();
        }
        return impl.equals(peer) ? List.of() : List.of(peer);
    }

    /** What {@code --peer} names joins the run, and so does the peer of a user's native code. */
    private List<Choice> chosenImpls(Suite suite) {
        List<Choice> chosen = choose(
                impls,
                suite.catalogue().implementationChoices(),
                name -> suite.implementation(name).name());
        Stream<String> implied = peer != null
                ? Stream.of(suite.implementation(peer).name())
                : chosen.stream()
                        .map(choice -> suite.implementation(choice.value()))
                        .filter(Implementation::mayCrash)
                        .flatMap(entry -> entry.peers().stream().limit(1));
        Map<String, Choice> byName = new LinkedHashMap<>();
        Stream.concat(chosen.stream(), implied.map(name -> new Choice(name, Level.QUICK)))
                .forEach(choice -> byName.put(choice.value(), choice));
        return List.copyOf(byName.values());
    }

    /** Returns every chosen case with its level. The implementation varies fastest. */
    public Map<Case, Level> cases(Suite suite) {
        Catalogue<?> catalogue = suite.catalogue();
        checkParameterNames(catalogue.suite(), catalogue.parameters());
        List<Choice> chosenImpls = chosenImpls(suite);
        List<Choice> chosenOps = choose(ops, catalogue.ops(), known("--op", catalogue.ops()));
        Map<Case, Level> cases = new LinkedHashMap<>();
        for (Choice workload : chosenWorkloads(suite)) {
            for (Choice op : chosenOps) {
                settings(catalogue.parameters(), op.value(), workload.value()).forEach((setting, level) -> {
                    for (Choice impl : chosenImpls) {
                        cases.put(
                                new Case(catalogue.suite(), impl.value(), op.value(), workload.value(), setting),
                                Collections.max(List.of(level, workload.level(), op.level(), impl.level())));
                    }
                });
            }
        }
        cases.keySet().removeIf(key -> !suite.includes(key, this));
        for (String name : params.keySet()) {
            if (cases.keySet().stream().noneMatch(key -> key.params().containsKey(name))) {
                throw Failure.usage(
                        "--param " + name + " applies to none of the chosen rows; `list` says where it does");
            }
        }
        if (cases.isEmpty()) {
            throw Failure.usage("the chosen implementations have none of the chosen operations");
        }
        cases.keySet().forEach(suite::checkFeasible);
        return cases;
    }

    public void checkParameterNames(String owner, List<Parameter> parameters) {
        List<String> names = parameters.stream().map(Parameter::name).toList();
        for (String name : params.keySet()) {
            if (!names.contains(name)) {
                throw Failure.usage(owner + " has no parameter '" + name + "'; it has " + String.join(", ", names));
            }
        }
    }

    /** Returns every combination of the chosen values of the parameters that apply. */
    public Map<SortedMap<String, String>, Level> settings(List<Parameter> parameters, String op, String workload) {
        Map<SortedMap<String, String>, Level> settings = Map.of(new TreeMap<>(), Level.QUICK);
        for (Parameter parameter : parameters) {
            List<Choice> values = parameter.choose(params.getOrDefault(parameter.name(), List.of()));
            if (values.isEmpty() || !parameter.applies().test(op, workload)) {
                continue;
            }
            if ((long) settings.size() * values.size() > MAX_CASES) {
                throw Failure.usage("the parameters make more than " + MAX_CASES + " combinations");
            }
            Map<SortedMap<String, String>, Level> wider = new LinkedHashMap<>();
            settings.forEach((setting, level) -> {
                for (Choice value : values) {
                    SortedMap<String, String> next = new TreeMap<>(setting);
                    next.put(parameter.name(), value.value());
                    wider.put(next, Collections.max(List.of(level, value.level())));
                }
            });
            settings = wider;
        }
        return settings;
    }

    private List<Choice> chosenWorkloads(Suite suite) {
        List<Choice> builtIn = suite.catalogue().workloads();
        if (inputs.isEmpty()) {
            if (workloads.contains(Suite.INPUT)) {
                throw Failure.usage("--workload input needs --input PATH");
            }
            return choose(workloads, builtIn, known("--workload", builtIn));
        }
        if (!suite.takesInput()) {
            throw Failure.usage(suite.catalogue().suite() + " makes its own data, and takes no --input");
        }
        List<Choice> all = Choice.join(Choice.of(Level.QUICK, Suite.INPUT), builtIn);
        return choose(
                Stream.concat(Stream.of(Suite.INPUT), workloads.stream()).toList(), all, known("--workload", all));
    }

    public static UnaryOperator<String> known(String flag, List<Choice> choices) {
        List<String> values = choices.stream().map(Choice::value).toList();
        return value -> {
            if (!values.contains(value)) {
                throw Failure.usage(flag + " takes " + String.join(", ", values) + " or all, not '" + value + "'");
            }
            return value;
        };
    }

    public static List<Choice> choose(List<String> given, List<Choice> choices, UnaryOperator<String> check) {
        if (given.isEmpty()) {
            return choices.stream()
                    .filter(choice -> choice.level() != Level.OFF)
                    .toList();
        }
        return given.stream()
                .flatMap(value ->
                        value.equals("all") ? choices.stream().map(Choice::value) : Stream.of(check.apply(value)))
                .distinct()
                .map(value -> new Choice(value, Level.QUICK))
                .toList();
    }
}
