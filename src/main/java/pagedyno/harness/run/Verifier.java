package pagedyno.harness.run;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Progress;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Counts;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.Suite;
import pagedyno.harness.turns.RowLoader;
import pagedyno.harness.turns.RowSpec;
import pagedyno.harness.turns.SuiteFork;

/**
 * Loads, verifies and sizes implementations on all of the input, as they will be timed: from their own build, with the
 * user's libraries, and under their JVM flags.
 */
final class Verifier {
    private final Suite suite;
    private final RowSpec.Build build;
    private final RowLoader loader;

    Verifier(Suite suite, RowSpec.Build build) {
        this.suite = suite;
        this.build = build;
        loader = new RowLoader(suite, build.jar());
    }

    private interface Work<T> extends Serializable {
        T on(RowLoader code, Progress progress);
    }

    /** A flag may change what the code does, and a user's class may leave anything behind. Both get a JVM of their own. */
    private <T> T run(Work<T> work, List<String> impls, Progress progress) {
        if (build.jvmArguments().isEmpty()
                && impls.stream().noneMatch(impl -> suite.implementation(impl).isUsersJava())) {
            return Watchdog.watch(() -> work.on(loader, progress));
        }
        Class<?> type = suite.getClass();
        String jar = build.jar();
        return SuiteFork.call(
                _ -> work.on(new RowLoader(Suite.newInstance(type), jar), Progress.silent()),
                Jvms.forkArguments(build.jvmArguments(), 0));
    }

    /** Tries to load each. */
    List<Implementation.Status> probe(List<String> impls) {
        return impls.isEmpty()
                ? List.of()
                : run((code, _) -> impls.stream().map(code::probe).toList(), impls, Progress.silent());
    }

    /** Throws where an output is wrong. */
    Counts count(Case data, List<String> impls, List<Path> inputs, Progress progress) {
        List<String> files = inputs.stream().map(Path::toString).toList();
        Work<Counts> counting = (code, bar) -> code.withSuite(own -> {
            Counts counts = own.count(data, impls, files.stream().map(Path::of).toList(), bar);
            impls.forEach(impl -> counts.putPath(impl, own.implementation(impl).path(data.withImpl(impl))));
            return counts;
        });
        return run(counting, impls, progress);
    }
}
