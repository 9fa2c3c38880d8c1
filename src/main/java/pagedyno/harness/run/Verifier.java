package pagedyno.harness.run;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.turns.Forks;
import pagedyno.harness.turns.RowLoader;

/**
 * Loads, verifies and sizes implementations on all of the input, as they will be timed: from their own build, with the
 * user's libraries, and under their JVM flags. A suite's run and each side of a comparison have one.
 */
public final class Verifier {
    private final Suite suite;
    private final @Nullable String jar;
    private final List<String> jvmArguments;
    private final RowLoader loader;
    private final Map<String, Implementation.Status> statuses = new LinkedHashMap<>();

    /** With no jar, the code is this build's. */
    public Verifier(Suite suite, @Nullable Path revisionJar, List<String> jvmArguments) {
        this.suite = suite;
        this.jar = revisionJar == null ? null : revisionJar.toString();
        this.jvmArguments = jvmArguments;
        loader = new RowLoader(suite, jar);
    }

    private interface Work<T> extends Serializable {
        T on(RowLoader code, Progress progress);
    }

    /** A flag may change what the code does, and a user's class may leave anything behind. Both get a JVM of their own. */
    private <T> T run(Work<T> work, List<String> impls, Progress progress) {
        if (jvmArguments.isEmpty()
                && impls.stream()
                        .map(suite::implementation)
                        .noneMatch(one -> one.has(Implementation.Origin.USERS) && one.binding() == Binding.JAVA)) {
            return Watchdog.watch(() -> work.on(loader, progress));
        }
        Class<?> type = suite.getClass();
        String build = jar;
        return Forks.call(
                () -> work.on(new RowLoader(Suite.newInstance(type), build), Progress.silent()),
                Jvms.forkArguments(jvmArguments, 0),
                true);
    }

    /** Tries to load them, and returns the status of all that were tried so far. */
    public Map<String, Implementation.Status> load(Collection<String> impls) {
        List<String> unknown = impls.stream()
                .distinct()
                .filter(impl -> !statuses.containsKey(impl))
                .toList();
        if (!unknown.isEmpty()) {
            Iterator<Implementation.Status> found = run(
                            (code, _) -> unknown.stream().map(code::probe).toList(), unknown, Progress.silent())
                    .iterator();
            unknown.forEach(impl -> statuses.put(impl, found.next()));
        }
        return statuses;
    }

    public Implementation.Status status(String impl) {
        return requireNonNull(load(List.of(impl)).get(impl));
    }

    /** Throws where an output is wrong. */
    public Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        List<String> files = inputs.stream().map(Path::toString).toList();
        return run(
                (code, bar) -> code.withSuite(own -> {
                    Counts counts =
                            own.count(data, impls, files.stream().map(Path::of).toList(), bar);
                    impls.forEach(impl ->
                            counts.putPath(impl, own.implementation(impl).path(data.withImpl(impl))));
                    return counts;
                }),
                impls,
                progress);
    }
}
