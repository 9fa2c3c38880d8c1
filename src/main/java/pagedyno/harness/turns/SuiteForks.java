package pagedyno.harness.turns;

import java.io.File;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Suite;

/** Shares the rows of a round out among forks, and runs those. A row shares its fork with as many others as it can. */
public record SuiteForks(Suite suite, int millisEachRow, boolean byPart) {
    /** Beyond this, rows on other data go to another group. */
    private static final int ROWS_IN_A_GROUP = 48;

    private static final long BYTES_IN_A_GROUP = 3L << 30;

    /** The rows' samples and their encoded forms, and what else they hold. */
    private static long bytes(List<RowSpec> specs) {
        return specs.stream()
                .mapToLong(one -> one.memoryBytes() + 2 * new File(one.sample().file()).length())
                .sum();
    }

    /** The rows of a group take turns with each other. */
    public static List<List<RowSpec>> groups(Collection<RowSpec> specs, Consumer<String> notes) {
        long room = Machine.availableBytes() / 2;
        List<List<RowSpec>> groups = new ArrayList<>();
        for (List<RowSpec> table : Lists.grouped(specs, one -> one.key().data())) {
            if (table.size() > 1 && bytes(table) > room) {
                notes.accept(
                        "Some rows do not fit into memory together, so they alternate by fork, and their intervals are wider.");
                table.forEach(one -> groups.add(new ArrayList<>(List.of(one))));
                continue;
            }
            Optional<List<RowSpec>> withRoom = Lists.find(
                    groups,
                    group -> group.size() + table.size() <= ROWS_IN_A_GROUP
                            && bytes(group) + bytes(table) <= Math.min(room, BYTES_IN_A_GROUP));
            if (withRoom.isPresent() && table.stream().noneMatch(RowSpec::needsOwnJvm)) {
                withRoom.orElseThrow().addAll(table);
            } else {
                groups.add(table);
            }
        }
        return groups;
    }

    /** Times one group. A row that had nothing to time is left out. */
    public Map<RowSpec, Timing> run(List<RowSpec> group) {
        List<List<RowSpec>> byFork = Lists.grouped(group, RowSpec::fork);
        boolean isAlone = byFork.size() == 1;
        try (TurnsBetweenForks<SuiteFork> turns = new TurnsBetweenForks<>()) {
            for (List<RowSpec> specs : byFork) {
                Round round = round(specs);
                turns.forks.add(new SuiteFork(
                        parent -> round.time(new TurnOfFork(isAlone ? null : parent)), flags(specs, List.of())));
            }
            if (!isAlone) {
                agreeOnSteps(turns.forks);
                turns.forks.forEach(SuiteFork::finish);
                turns.alternate(() -> {});
                turns.forks.forEach(SuiteFork::begin);
            }
            Map<RowSpec, Timing> timings = new HashMap<>();
            turns.forks.forEach(one -> timings.putAll(one.fork.receive()));
            return timings;
        }
    }

    /** Rows that are set against each other leave out the steps that any of them cannot do. */
    private static void agreeOnSteps(List<SuiteFork> forks) {
        Map<RowSpec.Steps, BitSet> byAnyone = new HashMap<>();
        forks.forEach(one -> one.fork.greeting());
        for (SuiteFork one : forks) {
            Map<RowSpec.Steps, BitSet> refused = one.fork.receive();
            refused.forEach((key, steps) ->
                    byAnyone.computeIfAbsent(key, _ -> new BitSet()).or(steps));
        }
        forks.forEach(one -> one.fork.send(byAnyone));
    }

    /** For native code alone, which a new JVM would not compile anew. */
    public Map<RowSpec, Timing> runHere(List<RowSpec> group) {
        return Watchdog.watch(() -> round(group).time(TurnOfFork.NONE));
    }

    /** Profiles a row in a JVM of its own, so that sampling never touches a timing. */
    public Profile sample(RowSpec spec, Sampler sampler) {
        Round round = round(List.of(spec));
        return SuiteFork.call(_ -> round.sample(sampler), flags(List.of(spec), Sampler.JVM_FLAGS));
    }

    private Round round(List<RowSpec> specs) {
        return new Round(suite.getClass(), specs, millisEachRow, byPart);
    }

    private List<String> flags(List<RowSpec> specs, List<String> more) {
        List<String> users = specs.getFirst().build().jvmArguments();
        return Lists.concat(JitSettings.flags(suite.layout()), more, Jvms.forkArguments(users, bytes(specs)));
    }
}
