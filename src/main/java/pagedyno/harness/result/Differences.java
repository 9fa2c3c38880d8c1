package pagedyno.harness.result;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What else, besides the code, may have moved a figure between two runs. */
public record Differences(Environment a, Environment b) {
    /** What keeps their times from being compared. */
    public List<String> all() {
        boolean knowsModels = a.cpuModel() != null && b.cpuModel() != null;
        List<String> causes = Lists.present(
                in(
                        "machine",
                        run -> (knowsModels ? run.processor() : run.cpu()) + ", " + run.cores() + " cores, "
                                + run.os()),
                in("JDK", Environment::jdk),
                in("set of JVM flags", Environment::measuringFlags));
        if (!knowsModels && !a.date().equals(b.date())) {
            causes.add("the processor may differ: an older run records only its name, " + a.cpu()
                    + ", which several generations can share");
        }
        return causes;
    }

    private Optional<String> in(String what, Function<Environment, Object> fact) {
        return fact.apply(a).equals(fact.apply(b))
                ? Optional.empty()
                : Optional.of("the " + what + " differs: " + fact.apply(a) + " against " + fact.apply(b));
    }
}
