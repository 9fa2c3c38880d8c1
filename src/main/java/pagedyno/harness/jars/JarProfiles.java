package pagedyno.harness.jars;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import pagedyno.harness.guest.TurnProfiler;
import pagedyno.harness.host.Digests;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.jars.JarBenchmark.Slot;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.SuiteView;
import pagedyno.harness.report.Table;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.RowBuilder;
import pagedyno.harness.result.Run;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.result.WholeFiles;
import pagedyno.harness.turns.Mailbox;

/** The {@code profile} command: flame graphs and hot lines for the benchmarks of a JMH jar, and how its run is shown. */
public final class JarProfiles implements SuiteView {
    private static final String LOGS = "logs/";

    /** A run, and the logs of the benchmarks that failed, by their paths in its folder. */
    public record Result(Run run, Map<String, String> logs) {}

    public static JarPlan plan(JarRows rows, Phases phases) {
        List<JarBenchmark> all = List.copyOf(rows.benchmarks().values());
        return JarPlan.of(
                List.copyOf(rows.benchmarks().keySet()),
                all.stream()
                        .mapToDouble(one -> JarPlan.START_SECONDS
                                + JarBenchmark.seconds(one.warmup())
                                + (double) sampled(one).stream()
                                                .mapToLong(Slot::endNanos)
                                                .sum()
                                        / 1e9)
                        .sum(),
                all,
                phases);
    }

    /** Where a row's log lies in the run's folder. */
    public static String logOf(List<String> name) {
        return LOGS + WholeFiles.nameFrom(name) + ".log";
    }

    public static Result run(JarRows rows, Profiles profiles, Environment environment) {
        List<Row> profiled = new ArrayList<>();
        List<Unavailable> failed = new ArrayList<>();
        Map<String, String> logs = new TreeMap<>();
        List<List<String>> flags = new ArrayList<>();
        String digest = Digests.named(rows.jar().path());
        for (JarBenchmark benchmark : rows.benchmarks().values()) {
            List<String> name = JarRows.name(benchmark.key(), rows.benchmarks().keySet());
            Consumer<String> fail = cause -> failed.add(new Unavailable(String.join(" ", name), cause));
            try {
                benchmark.problem().ifPresentOrElse(fail, () -> {
                    RowBuilder row = new RowBuilder(benchmark.key()).binding(Binding.JAVA);
                    profiles.write(name, digest, sample(benchmark, profiles.sampler(), flags::add), null)
                            .accept(row);
                    profiled.add(row.build());
                });
            } catch (Profiles.NoSamples e) {
                fail.accept(requireNonNull(e.getMessage()));
            } catch (Fork.Broken broken) {
                logs.put(logOf(name), broken.log);
                fail.accept(broken.getMessage() + "; the end of its output is in " + logOf(name));
            }
        }
        Environment ofJar = environment.with(rows.jar().digests(), null).with(rows.libraries(), null);
        return new Result(
                Run.of(JarRows.SUITE, ofJar.forkedOnlyWith(Lists.common(flags)), profiled, failed, List.of()), logs);
    }

    public static Profile sample(JarBenchmark benchmark, Sampler sampler) {
        return sample(benchmark, sampler, _ -> {});
    }

    /** The first measured iterations, as many as the sampler needs. */
    private static List<Slot> sampled(JarBenchmark benchmark) {
        long each = Math.max(1, benchmark.measurement().nanos());
        return benchmark.slots(false).stream()
                .filter(Slot::isMeasured)
                .limit(Math.ceilDiv(Sampler.TIME.toNanos(), each))
                .toList();
    }

    /** In a fork of its own, after the declared warm-up. */
    private static Profile sample(JarBenchmark benchmark, Sampler sampler, Consumer<List<String>> itsFlags) {
        Path mailbox = Mailbox.holding(sampler);
        List<String> values =
                List.of(Jvms.ownCode().toUri().toString(), GuestSampler.class.getName(), mailbox.toString());
        List<String> flags = new ArrayList<>(Sampler.JVM_FLAGS);
        flags.add(Jvms.NATIVE_ACCESS);
        IntStream.range(0, values.size())
                .forEach(i -> flags.add("-D" + TurnProfiler.SAMPLER.get(i) + "=" + values.get(i)));
        List<Slot> sampled = sampled(benchmark);
        try (JarFork fork = new JarFork(benchmark, flags, 0)) {
            itsFlags.accept(fork.jvmArguments());
            for (Slot slot : benchmark.slots(false).subList(0, sampled.getLast().iteration() + 1)) {
                if (slot.equals(sampled.getFirst())) {
                    fork.startSampling();
                }
                // JMH has decided beforehand whether its very first iteration is the last.
                boolean mayEnd = slot.iteration() > 0 || benchmark.measurement().count() == 1;
                fork.begin(slot, slot.endNanos(), mayEnd && slot.equals(sampled.getLast()));
                var _ = fork.finish();
            }
        }
        return (Profile) Mailbox.read(mailbox);
    }

    @Override
    public String subject(Run run) {
        return run.rows().isEmpty()
                ? "No benchmark could be profiled."
                : "Where the benchmarks of " + run.rows().getFirst().impl() + " spend their time.";
    }

    @Override
    public List<Table> tables(Run run) {
        return List.of();
    }

    @Override
    public List<String> conclusion(Run run) {
        return run.rows().stream()
                .map(row -> JarRows.label(row.key(), run.cases())
                        + " spends most, "
                        + NumberText.percent(row.hotLines().getFirst().percent() / 100) + ", at "
                        + row.hotLines().getFirst().place() + ".")
                .toList();
    }

    @Override
    public List<Chart> charts(Run run) {
        return List.of();
    }
}
