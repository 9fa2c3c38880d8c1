package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import pagedyno.harness.guest.Declared;
import pagedyno.harness.host.Digests;
import pagedyno.harness.host.Fork;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.WholeFiles;
import pagedyno.harness.run.Side;

/** The benchmarks of a JMH jar that the user has chosen. */
public final class JarSide implements Side {
    public final JmhJar jar;
    public final Phases phases;
    public final Map<Case, JarBenchmark> benchmarks = new LinkedHashMap<>();

    /** Of the benchmarks that failed, by their paths in the run's folder. */
    public final Map<String, String> logs = new TreeMap<>();

    /** The flags of each fork that was profiled. */
    final List<List<String>> profiledWith = new ArrayList<>();

    private final String jmhVersion;
    private final String digest;

    JarSide(JmhJar jar, String jmhVersion, Phases phases) {
        this.jar = jar;
        this.jmhVersion = jmhVersion;
        this.phases = phases;
        digest = Digests.named(jar.path());
    }

    void add(Case key, Declared declared) {
        benchmarks.put(key, phases.appliedTo(jar, key, declared));
    }

    public JarBenchmark benchmark(Case key) {
        return requireNonNull(benchmarks.get(key));
    }

    @Override
    public String label(Case key) {
        return jar.path().toString();
    }

    @Override
    public List<Case> cases() {
        return benchmarks.values().stream()
                .flatMap(one -> one.rows().keySet().stream())
                .toList();
    }

    @Override
    public Optional<String> problem(Case key) {
        return Lists.find(benchmarks.values(), one -> one.rows().containsKey(key))
                .map(JarBenchmark::problem)
                .orElse(Optional.of(jar.path() + " has no such benchmark, mode or parameter"));
    }

    /** Nothing of a jar's benchmark can be checked or counted. */
    @Override
    public Row row(Case key) {
        return new RowBuilder(key).build();
    }

    @Override
    public Map<String, String> libraries() {
        return Map.of(jar.path().toString(), digest + ", with JMH " + jmhVersion);
    }

    @Override
    public String usersFile(Case key) {
        return digest;
    }

    @Override
    public Profile sample(Case key, Sampler sampler) {
        try {
            return JmhFork.sample(benchmark(key), sampler, profiledWith::add);
        } catch (Fork.Broken broken) {
            throw new Profiles.NoSamples(keepLog(key, broken));
        }
    }

    /** Returns the cause, and where the log will lie. */
    public String keepLog(Case key, Fork.Broken broken) {
        String file = "logs/" + WholeFiles.nameFrom(JarRows.name(key, benchmarks.keySet())) + ".log";
        logs.put(file, broken.log);
        return broken.getMessage() + "; the end of its output is in " + file;
    }
}
