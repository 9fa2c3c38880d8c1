package pagedyno.harness.suite;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Choice.Level;

/** The rows that the user asked for. An empty list stands for the defaults. */
public record Selection(
        List<String> impls,
        List<String> ops,
        List<String> workloads,
        Map<String, List<String>> params,
        List<Path> inputs,
        @Nullable String peer) {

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

        return Parameter.settings(Lists.where(parameters, one -> one.applies().test(op, workload)), params);
    }

    /** Whether a stored row is among those that were chosen. */
    public boolean allows(Case key) {
        return allows(ops, key.op())
                && allows(workloads, key.workload())
                && params.entrySet().stream()
                        .allMatch(one -> allows(one.getValue(), key.params().getOrDefault(one.getKey(), "")));
    }

    private static boolean allows(List<String> chosen, String value) {
        return chosen.isEmpty() || chosen.contains("all") || chosen.contains(value);
    }

    /** Whether two rows are the same in their operation, and in all that was chosen. */
    public boolean agreesOn(Case one, Case other) {
        return one.op().equals(other.op())
                && (workloads.isEmpty() || one.workload().equals(other.workload()))
                && params.keySet().stream()
                        .allMatch(name -> Objects.equals(
                                one.params().get(name), other.params().get(name)));
    }
}
