package pagedyno.postgres.live;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import pagedyno.harness.host.Machine;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.NumberText;
import pagedyno.harness.result.Unavailable;
import pagedyno.harness.suite.Choice;
import pagedyno.harness.suite.Parameter;
import pagedyno.harness.suite.Selection;
import pagedyno.kernel.page.Pages;

/** The variants that a call asks for, checked against the machine before anything is made. */
public final class LivePlan {
    private static final String SHARED_BUFFERS = "shared_buffers";
    private static final Map<String, String> DEFAULTS =
            Map.of("autovacuum", "off", "jit", "off", SHARED_BUFFERS, "256MB");
    private static final long CLUSTER_BYTES = 100 << 20;
    private static final long MEMORY_BESIDE_BUFFERS = 500 << 20;

    final Experiment experiment;
    final List<Build> builds;
    final Path parent;
    final List<Variant> variants = new ArrayList<>();
    final List<Unavailable> unavailable = new ArrayList<>();
    final SortedMap<String, String> commonSettings = new TreeMap<>(DEFAULTS);

    public LivePlan(
            Experiment experiment,
            Selection selection,
            boolean quick,
            List<Build> builds,
            Map<String, String> overrides,
            Path parent) {
        this.experiment = experiment;
        this.builds = builds;
        this.parent = parent;
        commonSettings.putAll(experiment.defaults());
        commonSettings.putAll(overrides);
        for (Case key : cases(selection, quick)) {
            for (int side = 0; side < builds.size(); side++) {
                add(key, side, overrides.keySet());
            }
        }
        checkRoom();
    }

    private List<Case> cases(Selection selection, boolean quick) {
        List<Parameter> parameters = experiment.parameters(quick);
        selection.checkParameterNames("live " + experiment.name(), parameters);
        List<Case> cases = new ArrayList<>();
        for (Choice workload : Choice.choose("--workload", selection.workloads(), experiment.workloads())) {
            String op = experiment.name();
            for (SortedMap<String, String> params :
                    selection.settings(parameters, op, workload.value()).keySet()) {
                for (String name : experiment.variants(workload.value(), params)) {
                    cases.add(new Case(LiveRun.SUITE, name, op, workload.value(), params));
                }
            }
        }
        return experiment.select(cases, selection.impls());
    }

    private void add(Case key, int side, Set<String> overridden) {
        Map<String, String> own = experiment.settings(key, builds.get(side));
        for (String name : own.keySet()) {
            if (overridden.contains(name)) {
                throw Failure.usage("--set " + name + ": that is what live " + experiment.name() + " varies");
            }
        }
        Map<String, String> settings = new TreeMap<>(commonSettings);
        settings.putAll(own);
        Case onBuild = builds.size() > 1 ? key.withParam(Variant.BUILD, side == 0 ? "A" : "B") : key;
        variants.add(new Variant(onBuild, builds.get(side), settings, new ArrayList<>()));
    }

    private void checkRoom() {
        Map<Base, Long> bases = new HashMap<>();
        variants.forEach(variant ->
                bases.merge(baseKey(variant), CLUSTER_BYTES + experiment.diskBytes(variant.key()), Math::max));
        // Each base stays, and is at most half of what its variant needs; one copy runs at a time.
        long disk = (bases.values().stream().mapToLong(bytes -> bytes).sum() + Collections.max(bases.values())) / 2
                + CLUSTER_BYTES;
        try {
            FileStore store = Files.getFileStore(parent);
            if (disk > store.getUsableSpace()) {
                throw new Failure(parent + ": the run may need " + NumberText.bytes((double) disk) + ", and only "
                        + NumberText.bytes((double) store.getUsableSpace()) + " is free there");
            }
            long available = Machine.availableBytes();
            long beside = MEMORY_BESIDE_BUFFERS + (store.type().equals("tmpfs") ? disk : 0);
            dropWhere(variant -> {
                long needed = beside + bufferBytes(variant);
                return needed <= available
                        ? Optional.empty()
                        : Optional.of("it needs " + NumberText.bytes((double) needed) + " of memory, and only "
                                + NumberText.bytes((double) available) + " is free");
            });
        } catch (IOException e) {
            throw Failure.of(parent, e);
        }
    }

    /** A bare number counts pages. */
    private static long bufferBytes(Variant variant) {
        String size = requireNonNull(variant.settings().get(SHARED_BUFFERS)).replace(" ", "");
        return NumberText.parseBytes(size) * (size.matches("\\d+") ? Pages.SIZE : 1);
    }

    /** Lists as unavailable each variant that has a problem, and fails where none is left. */
    void dropWhere(Function<Variant, Optional<String>> problem) {
        variants.removeIf(variant -> {
            Optional<Unavailable> lack = problem.apply(variant).map(reason -> new Unavailable(variant.label(), reason));
            lack.filter(entry -> !unavailable.contains(entry)).ifPresent(unavailable::add);
            return lack.isPresent();
        });
        if (variants.isEmpty()) {
            throw new Failure(unavailable.getLast().impl() + " is unavailable: "
                    + unavailable.getLast().reason());
        }
    }

    /** Equal for the variants that start from the same cluster. */
    record Base(Build build, String content) {}

    Base baseKey(Variant variant) {
        return new Base(variant.build(), experiment.baseKey(variant.key()));
    }
}
