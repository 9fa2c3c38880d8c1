package pagedyno.harness.suite;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** All that a suite can run. The run plan, {@code list}, {@code compare} and the contract tests read this one list. */
public record Catalogue<T>(
        String suite,
        String question,
        List<Implementation<T>> implementations,
        List<Choice> ops,
        List<Choice> workloads,
        List<Parameter> parameters) {

    public Optional<Implementation<T>> find(String name) {
        return Lists.find(implementations, entry -> entry.name().equals(name));
    }

    public Implementation<T> get(String name) {
        return find(name)
                .orElseThrow(() -> Failure.usage(suite + " has no implementation '" + name + "'; it has "
                        + Lists.joined(implementations, Implementation::name)));
    }

    /** Returns an entry, or what the function makes of the user's class of that name. */
    public Implementation<T> getOrUsers(String name, Class<?> asker, Function<UsersClass, Implementation<T>> plugIn) {
        return find(name).or(() -> UsersClass.named(name, asker).map(plugIn)).orElseGet(() -> get(name));
    }

    /** The names of this project's Java, without the baselines. */
    public List<String> ourJava() {
        return implementations.stream()
                .filter(Implementation::isOurJava)
                .map(Implementation::name)
                .toList();
    }

    public List<Choice> implementationChoices() {
        return implementations.stream()
                .map(entry -> new Choice(entry.name(), entry.level()))
                .toList();
    }
}
