package pagedyno.harness.turns;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import pagedyno.harness.profile.Profile;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.suite.Suite;

/** What one JVM does with its rows: it opens and warms them, and then times them or profiles the first. */
@SuppressWarnings("serial") // The list is the JDK's, which is serializable.
record Round(Class<? extends Suite> suite, List<RowSpec> specs, int millisEachRow, boolean byPart)
        implements Serializable {
    Map<RowSpec, Timing> time(TurnOfFork turn) {
        return settled(turn).time(byPart, turn);
    }

    Profile sample(Sampler sampler) {
        Sampler.Session session = sampler.open(Suite.newInstance(suite).layout().accessors());
        TurnsInFork turns = settled(TurnOfFork.NONE);
        session.start();
        return session.stop(turns.runFor(Sampler.TIME));
    }

    private TurnsInFork settled(TurnOfFork turn) {
        // The clock comes first, so that it can tell the threads of the rows from those of the JVM.
        TurnClock clock = new TurnClock();
        TurnsInFork turns =
                new TurnsInFork(OpenRow.openAll(Suite.newInstance(suite), specs, turn), millisEachRow, clock);
        turns.settle();
        return turns;
    }
}
