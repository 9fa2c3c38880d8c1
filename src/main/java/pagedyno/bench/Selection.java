package pagedyno.bench;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import pagedyno.bench.Choice.Level;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/** The rows that the user asked for. An empty list stands for the defaults. */
public record Selection(
        List<String> impls,
        List<String> ops,
        List<String> workloads,
        Map<String, List<String>> params,
        List<Path> inputs) {

    private static final int MAX_CASES = 20_000;

    public Selection withImpls(List<String> names) {
        return new Selection(names, ops, workloads, params, inputs);
    }

    /** Returns every chosen case with its level. The implementation varies fastest. */
    public Map<Case, Level> cases(Suite suite) {
        Catalogue<?> catalogue = suite.catalogue();
        checkParameterNames(catalogue.suite(), catalogue.parameters());
        List<Choice> chosenImpls = choose(
                impls,
                catalogue.implementationChoices(),
                name -> suite.implementation(name).name());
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
            if (!parameter.applies().test(op, workload)) {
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
