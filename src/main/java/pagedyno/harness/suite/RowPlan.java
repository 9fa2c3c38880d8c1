package pagedyno.harness.suite;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.ObjectUtils;
import org.openjdk.jmh.infra.BenchmarkParams;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/**
 * The rows that follow from a suite's catalogue and the user's selection: every combination of workload, operation,
 * parameters and implementation. One rule says how much a run does with a row: it is as important as the least important
 * of its choices.
 */
public final class RowPlan {
    private RowPlan() {}

    /** Returns each row with its level. The implementation varies fastest. */
    public static Map<Case, Choice.Level> of(Suite suite, Selection selection) {
        Catalogue<?> catalogue = suite.catalogue();
        selection.checkParameterNames(catalogue.suite(), catalogue.parameters());
        List<Choice> impls = impls(suite, selection);
        List<Choice> ops = Choice.choose("--op", selection.ops(), catalogue.ops());
        Map<Case, Choice.Level> rows = new LinkedHashMap<>();
        for (Choice workload : workloads(suite, selection)) {
            for (Choice op : ops) {
                Map<SortedMap<String, String>, Choice.Level> settings =
                        selection.settings(catalogue.parameters(), op.value(), workload.value());
                settings.forEach((setting, level) -> {
                    for (Choice impl : impls) {
                        Case key = new Case(catalogue.suite(), impl.value(), op.value(), workload.value(), setting);
                        rows.put(key, ObjectUtils.max(level, workload.level(), op.level(), impl.level()));
                    }
                });
            }
        }
        rows.keySet().removeIf(key -> !suite.includes(key, selection));
        for (String name : selection.params().keySet()) {
            if (rows.keySet().stream().noneMatch(key -> key.params().containsKey(name))) {
                throw Failure.usage(
                        "--param " + name + " applies to none of the chosen rows; `list` says where it does");
            }
        }
        if (rows.isEmpty()) {
            throw Failure.usage("the chosen implementations have none of the chosen operations");
        }
        rows.keySet().forEach(suite::checkFeasible);
        return rows;
    }

    /** What {@code --peer} names joins the run, and so does the peer of the user's code. */
    private static List<Choice> impls(Suite suite, Selection selection) {
        List<Choice> chosen = Choice.choose(
                selection.impls(),
                suite.catalogue().implementationChoices(),
                name -> suite.implementation(name).name());
        List<String> users = Lists.where(
                Choice.values(chosen), name -> suite.implementation(name).has(Implementation.Origin.USERS));
        List<String> implied = selection.peer() == null
                ? mainPeers(suite, users)
                : List.of(suite.implementation(selection.peer()).name());
        Map<String, Choice> byName = new LinkedHashMap<>();
        Lists.concat(chosen, Choice.of(Choice.Level.QUICK, implied))
                .forEach(choice -> byName.put(choice.value(), choice));
        return List.copyOf(byName.values());
    }

    public static List<String> mainPeers(Suite suite, List<String> impls) {
        return impls.stream()
                .flatMap(name -> suite.implementation(name).peers().stream().limit(1))
                .toList();
    }

    private static List<Choice> workloads(Suite suite, Selection selection) {
        List<Choice> builtIn = suite.catalogue().workloads();
        if (selection.inputs().isEmpty()) {
            if (selection.workloads().contains(Suite.INPUT)) {
                throw Failure.usage("--workload input needs --input PATH");
            }
            return Choice.choose("--workload", selection.workloads(), builtIn);
        }
        if (!suite.takesInput()) {
            throw Failure.usage(suite.catalogue().suite() + " makes its own data, and takes no --input");
        }
        return Choice.choose(
                "--workload",
                Lists.concat(List.of(Suite.INPUT), selection.workloads()),
                Lists.concat(Choice.of(Choice.Level.QUICK, Suite.INPUT), builtIn));
    }

    /** The row that JMH's parameters name. Those that do not apply to it are dropped, as they are in a table. */
    public static Case ofJmh(Suite suite, BenchmarkParams jmh) {
        String op = jmh.getBenchmark().substring(jmh.getBenchmark().lastIndexOf('.') + 1);
        Catalogue<?> catalogue = suite.catalogue();
        List<Choice> workloads = Choice.choose("workload", List.of(jmh.getParam("workload")), catalogue.workloads());
        String workload = workloads.getFirst().value();
        SortedMap<String, String> values = new TreeMap<>();
        for (Parameter parameter : catalogue.parameters()) {
            if (parameter.applies().test(op, workload) && jmh.getParamsKeys().contains(parameter.name())) {
                values.put(parameter.name(), parameter.normalized(jmh.getParam(parameter.name())));
            }
        }
        String impl = suite.implementation(jmh.getParam("impl")).name();
        Case key = new Case(catalogue.suite(), impl, op, workload, values);
        suite.checkFeasible(key);
        return key;
    }
}
