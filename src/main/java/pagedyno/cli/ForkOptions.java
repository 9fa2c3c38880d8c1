package pagedyno.cli;

import java.util.ArrayList;
import java.util.List;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.turns.RowSpec;
import picocli.CommandLine.Option;

/** How the JVMs that measure are started. */
final class ForkOptions {
    @Option(names = "--jvm-arg", paramLabel = "FLAG", description = "A flag for the JVMs that measure; repeatable.")
    List<String> arguments = new ArrayList<>();

    List<String> with(List<String> more) {
        List<String> all = Lists.concat(arguments, more);
        for (String word : all) {
            if (!word.startsWith("-")) {
                throw Failure.usage("a JVM flag starts with '-', which '" + word + "' does not");
            }
        }
        return all;
    }

    RowSpec.Build build() {
        return new RowSpec.Build(null, with(List.of()));
    }
}
