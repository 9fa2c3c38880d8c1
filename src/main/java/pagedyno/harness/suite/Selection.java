package pagedyno.harness.suite;

import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.Choice.Level;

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

    /** {@code --peer} is for the rows that the catalogue does not list or, where there are none, for all. */
    public List<String> peersOf(Suite suite, String impl) {
        Predicate<String> listed =
                name -> name.equals("all") || suite.catalogue().find(name).isPresent();
        if (peer == null || (listed.test(impl) && !impls.stream().allMatch(listed))) {
            return suite.implementation(impl).peers();
        }
        return impl.equals(peer) ? List.of() : List.of(peer);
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
}
