package pagedyno.harness.result;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What one row measures. */
public record Case(String suite, String impl, String op, String workload, SortedMap<String, String> params)
        implements Serializable {
    public Case withOp(String other) {
        return new Case(suite, impl, other, workload, params);
    }

    public Case withImpl(String other) {
        return new Case(suite, other, op, workload, params);
    }

    /** Equal for the cases that see the same data. */
    public record Data(String workload, SortedMap<String, String> params) implements Serializable {}

    public Data data() {
        return new Data(workload, params);
    }

    /** Equal for the operations of one implementation on one set of data, which a table shows in one line. */
    public record Line(String impl, Data data) {}

    public Line line() {
        return new Line(impl, data());
    }

    public String param(String name) {
        return requireNonNull(params.get(name), name);
    }

    public int number(String name) {
        return Integer.parseInt(param(name));
    }

    /** Its parameters, each as {@code name=value}. */
    public List<String> settings() {
        return params.entrySet().stream().map(Object::toString).toList();
    }

    @Override
    public String toString() {
        return String.join(" ", Lists.concat(List.of(suite, impl, op, workload), settings()));
    }

    /** Some words, and then what tells this case from those others. */
    public List<String> name(Collection<Case> among, String... first) {
        return Lists.concat(List.of(first), distinctionsAmong(among));
    }

    public String label(Collection<Case> among, String... first) {
        return String.join(" ", name(among, first));
    }

    public Case withParam(String name, String value) {
        SortedMap<String, String> more = new TreeMap<>(params);
        more.put(name, value);
        return new Case(suite, impl, op, workload, more);
    }

    /** Names the workload and parameters of this case in which some of these cases differ. */
    public List<String> distinctionsAmong(Collection<Case> cases) {
        List<String> words = new ArrayList<>();
        if (cases.stream().anyMatch(other -> !other.workload.equals(workload))) {
            words.add(workload);
        }
        params.forEach((name, value) -> {
            if (cases.stream()
                    .anyMatch(other -> !other.params.getOrDefault(name, value).equals(value))) {
                words.add(name + "=" + value);
            }
        });
        return words;
    }
}
