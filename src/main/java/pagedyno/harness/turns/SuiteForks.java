package pagedyno.harness.turns;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Lists;
import pagedyno.harness.suite.Suite;

/** Times the rows of one of our suites. A row shares its fork with as many others as it can. */
public record SuiteForks(Suite suite, int millisEachRow, boolean byPart) implements RoundRunner {
    /** Beyond this, rows on other data go to another group. */
    private static final int ROWS_IN_A_GROUP = 48;

    private static final long BYTES_IN_A_GROUP = 3L << 30;

    /** The rows' samples and their encoded forms, and what else they hold. */
    static long bytes(List<RowSpec> specs) {
        return specs.stream()
                .mapToLong(one -> one.memoryBytes() + 2 * new File(one.sample()).length())
                .sum();
    }

    @Override
    public List<List<RowSpec>> groups(Collection<RowSpec> specs, Consumer<String> notes) {
        long room = Machine.availableBytes() / 2;
        List<List<RowSpec>> groups = new ArrayList<>();
        for (List<RowSpec> table : Lists.grouped(specs, one -> one.key().data())) {
            if (table.size() > 1 && bytes(table) > room) {
                notes.accept(
                        "Some rows do not fit into memory together, so they alternate by fork, and their intervals are wider.");
                table.forEach(one -> groups.add(new ArrayList<>(List.of(one))));
                continue;
            }
            groups.stream()
                    .filter(group -> group.size() + table.size() <= ROWS_IN_A_GROUP
                            && bytes(group) + bytes(table) <= Math.min(room, BYTES_IN_A_GROUP)
                            && table.stream().noneMatch(RowSpec::needsOwnJvm))
                    .findFirst()
                    .ifPresentOrElse(group -> group.addAll(table), () -> groups.add(table));
        }
        return groups;
    }

    @Override
    public List<Reply> run(List<RowSpec> group) {
        return TurnsBetweenForks.run(
                Lists.grouped(group, RowSpec::fork).stream().map(this::timing).toList());
    }

    /** For native code alone, which a new JVM would not compile anew. */
    public Reply runHere(List<RowSpec> group) {
        return Watchdog.watch(timing(group)::answer);
    }

    private Round timing(List<RowSpec> specs) {
        return new Round(suite.getClass(), specs, millisEachRow, byPart, null);
    }

    @Override
    public Profile sample(RowSpec spec, Sampler sampler) {
        return requireNonNull(new Round(suite.getClass(), List.of(spec), 0, false, sampler)
                .inAFork(List.of())
                .profile());
    }
}
