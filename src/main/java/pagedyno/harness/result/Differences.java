package pagedyno.harness.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What else, besides the code, may have moved a figure between two runs. */
public final class Differences {
    private Differences() {}

    /** Returns a warning for each. */
    public static List<String> between(Environment a, Environment b) {
        List<String> all = ofTiming(a, b);
        add(all, "input", a, b, run -> "digest " + run.inputDigest());
        return all.stream().map(cause -> "Warning: " + cause + ".").toList();
    }

    /** Returns what keeps their times from being compared. */
    public static List<String> ofTiming(Environment a, Environment b) {
        List<String> causes = new ArrayList<>();
        boolean bothKnowTheModel = a.cpuModel() != null && b.cpuModel() != null;
        add(
                causes,
                "machine",
                a,
                b,
                run -> (bothKnowTheModel ? run.processor() : run.cpu()) + ", " + run.cores() + " cores, " + run.os());
        add(causes, "JDK", a, b, Environment::jdk);
        add(causes, "set of JVM flags", a, b, run -> run.measuringFlags().toString());
        if (!bothKnowTheModel && !a.date().equals(b.date())) {
            causes.add("the processor may differ: an older run records only its name, " + a.cpu()
                    + ", which several generations can share");
        }
        return causes;
    }

    private static void add(
            List<String> causes, String what, Environment a, Environment b, Function<Environment, String> fact) {
        if (!fact.apply(a).equals(fact.apply(b))) {
            causes.add("the " + what + " differs: " + fact.apply(a) + " against " + fact.apply(b));
        }
    }
}
