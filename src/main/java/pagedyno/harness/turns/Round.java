package pagedyno.harness.turns;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.Suite;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;

/** What one JVM does with its rows: it times them, or with a sampler it profiles its one row. */
record Round(
        Class<? extends Suite> suite,
        List<Entrant> entrants,
        int millisEachRow,
        boolean byPart,
        @Nullable Sampler sampler)
        implements Forks.Task<Round.Reply> {

    record Reply(Map<Entrant, Timing> timings, @Nullable Profile profile, List<String> jvmArguments)
            implements Serializable {}

    @Override
    public Reply answer() {
        if (sampler != null) {
            return new Reply(Map.of(), sampler.sample(() -> settled()::runFor), Jvms.ownArguments());
        }
        return new Reply(settled().time(byPart), null, Jvms.ownArguments());
    }

    private PairedTurns settled() {
        // The clock comes first, so that it can tell the threads of the rows from those of the JVM.
        JvmClock clock = new JvmClock();
        PairedTurns turns = new PairedTurns(OpenRow.openAll(Suite.newInstance(suite), entrants), millisEachRow, clock);
        turns.settle();
        return turns;
    }

    Reply inAFork() {
        List<String> flags =
                new ArrayList<>(JitSettings.flags(Suite.newInstance(suite).layout()));
        flags.addAll(sampler == null ? List.of() : Sampler.JVM_FLAGS);
        flags.addAll(Jvms.forkArguments(
                entrants.getFirst().jvmArguments(),
                entrants.stream().mapToLong(Rounds::bytes).sum()));
        return Forks.call(this, flags, entrants.stream().anyMatch(Entrant::mayCrash));
    }
}
