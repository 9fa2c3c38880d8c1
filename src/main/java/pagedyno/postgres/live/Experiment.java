package pagedyno.postgres.live;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;

/** One question for a real server. A variant is a {@link Case} whose operation is the experiment's name. */
public abstract class Experiment {
    public static List<Experiment> all() {
        return List.of(
                new FpwExperiment(),
                new UpdateExperiment(),
                new PgbenchExperiment(),
                new HotExperiment(),
                new DropExperiment());
    }

    private final String name;
    private final String question;

    Experiment(String name, String question) {
        this.name = name;
        this.question = question;
    }

    public String name() {
        return name;
    }

    public String question() {
        return question;
    }

    public List<Choice> workloads() {
        return Choice.firstOf("pgbench");
    }

    public abstract List<Parameter> parameters(boolean quick);

    /** Names the variants that one workload and one value of each parameter make. */
    abstract List<String> variants(String workload, Map<String, String> params);

    /** Runs the user's script in place of its own workload. */
    public void use(UsersScript script) {
        throw Failure.usage("--script and --init are for live fpw and live pgbench");
    }

    /** Returns the variants that {@code --impl} names, in its order; without names, all. */
    List<Case> select(List<Case> variants, List<String> asked) {
        List<Choice> names = Choice.of(Choice.Level.QUICK, Lists.distinct(variants, Case::impl));
        List<String> chosen = Choice.values(Choice.choose("--impl", asked, names));
        return variants.stream()
                .filter(key -> chosen.contains(key.impl()))
                .sorted(Comparator.comparingInt(key -> asked.indexOf(key.impl())))
                .toList();
    }

    /** Why a variant cannot run on a build, beyond what the build says of its settings. */
    Optional<String> lack(Case variant, Build build) {
        return Optional.empty();
    }

    /** The versions of what ran besides the server. */
    Map<String, String> libraries() {
        return Map.of();
    }

    /** A variant is set against the first of its group. */
    String group(Case variant) {
        return "";
    }

    /** What the verdict is about. */
    LiveMetric yardstick() {
        return LiveMetric.SECONDS;
    }

    /** The thread's settings, which {@code --set} overrides. */
    abstract Map<String, String> defaults();

    /** The settings that make a variant what it is. */
    Map<String, String> settings(Case variant, Build build) {
        return Map.of();
    }

    abstract long diskBytes(Case variant);

    /** Variants with equal keys share a base cluster. */
    abstract String baseKey(Case variant);

    abstract void load(Server server, Case variant);

    /** Runs on a fresh copy of the base. */
    abstract Trial run(Cluster base, Case variant, Map<String, String> settings);

    /** What our models expect of a variant, once all have run. */
    Map<LiveMetric, Number> predict(Case variant) {
        return Map.of();
    }
}
