package pagedyno.harness.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What else, besides the code, may have moved a figure between two runs. */
public final class Differences {
    private Differences() {}

    /** Returns a warning for each. */
    public static List<String> between(Environment a, Environment b) {
        List<String> warnings = new ArrayList<>();
        boolean bothKnowTheModel = a.cpuModel() != null && b.cpuModel() != null;
        warn(
                warnings,
                "machine",
                a,
                b,
                run -> (bothKnowTheModel ? run.processor() : run.cpu()) + ", " + run.cores() + " cores, " + run.os());
        if (warnings.isEmpty() && !bothKnowTheModel) {
            warnings.add("Warning: the processor may differ. An older run records only its name, " + a.cpu()
                    + ", which several generations can share.");
        }
        warn(warnings, "JDK", a, b, Environment::jdk);
        warn(warnings, "set of JVM flags", a, b, run -> String.join(" ", run.measuringFlags()));
        warn(warnings, "input", a, b, run -> "digest " + run.inputDigest());
        return warnings;
    }

    private static void warn(
            List<String> warnings, String what, Environment a, Environment b, Function<Environment, String> fact) {
        if (!fact.apply(a).equals(fact.apply(b))) {
            warnings.add("Warning: the " + what + " differs: " + fact.apply(a) + " against " + fact.apply(b) + ".");
        }
    }
}
