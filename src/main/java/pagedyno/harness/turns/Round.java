package pagedyno.harness.turns;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Suite;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.profile.Sampler;

/** What one JVM does with its rows: it times them, or with a sampler it profiles its one row. */
record Round(
        Class<? extends Suite> suite,
        List<Entrant> entrants,
        int millisEachRow,
        boolean byPart,
        @Nullable Sampler sampler)
        implements Forks.Task<Reply> {

    @Override
    public Reply answer() {
        if (sampler == null) {
            Baton baton = Baton.ofThisFork();
            return new Reply(settled(baton).time(byPart, baton), null, Jvms.ownArguments());
        }
        Sampler.Session session = sampler.open(Suite.newInstance(suite).layout().accessors());
        PairedTurns turns = settled(Baton.NONE);
        session.start();
        return new Reply(Map.of(), session.stop(turns.runFor(Sampler.TIME)), Jvms.ownArguments());
    }

    private PairedTurns settled(Baton baton) {
        // The clock comes first, so that it can tell the threads of the rows from those of the JVM.
        JvmClock clock = new JvmClock();
        PairedTurns turns =
                new PairedTurns(OpenRow.openAll(Suite.newInstance(suite), entrants, baton), millisEachRow, clock);
        turns.settle();
        return turns;
    }

    Reply inAFork(List<String> moreFlags) {
        List<String> flags =
                new ArrayList<>(JitSettings.flags(Suite.newInstance(suite).layout()));
        flags.addAll(sampler == null ? List.of() : Sampler.JVM_FLAGS);
        flags.addAll(Jvms.forkArguments(entrants.getFirst().jvmArguments(), SuiteForks.bytes(entrants)));
        flags.addAll(moreFlags);
        return Forks.call(this, flags, entrants.stream().anyMatch(Entrant::mayCrash));
    }
}
