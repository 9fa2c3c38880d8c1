package pagedyno.harness.turns;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.suite.Suite;

/** What one JVM does with its rows: it times them, or with a sampler it profiles its one row. */
record Round(
        Class<? extends Suite> suite,
        List<RowSpec> specs,
        int millisEachRow,
        boolean byPart,
        @Nullable Sampler sampler) implements Forks.Task<Reply> {

    @Override
    public Reply answer() {
        if (sampler == null) {
            TurnOfFork turn = TurnOfFork.ofThisFork();
            return new Reply(settled(turn).time(byPart, turn), null, Jvms.ownArguments());
        }
        Sampler.Session session = sampler.open(Suite.newInstance(suite).layout().accessors());
        TurnsInFork turns = settled(TurnOfFork.NONE);
        session.start();
        return new Reply(Map.of(), session.stop(turns.runFor(Sampler.TIME)), Jvms.ownArguments());
    }

    private TurnsInFork settled(TurnOfFork turn) {
        // The clock comes first, so that it can tell the threads of the rows from those of the JVM.
        JvmClock clock = new JvmClock();
        TurnsInFork turns =
                new TurnsInFork(OpenRow.openAll(Suite.newInstance(suite), specs, turn), millisEachRow, clock);
        turns.settle();
        return turns;
    }

    Reply inAFork(List<String> moreFlags) {
        List<String> flags =
                new ArrayList<>(JitSettings.flags(Suite.newInstance(suite).layout()));
        flags.addAll(sampler == null ? List.of() : Sampler.JVM_FLAGS);
        flags.addAll(Jvms.forkArguments(specs.getFirst().jvmArguments(), SuiteForks.bytes(specs)));
        flags.addAll(moreFlags);
        return Forks.call(this, flags, specs.stream().anyMatch(RowSpec::mayCrash));
    }
}
