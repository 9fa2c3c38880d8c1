package pagedyno.harness.turns;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.Line;
import pagedyno.harness.host.Cores;
import pagedyno.harness.host.Watchdog;

/** A fork's own end of {@link TurnsBetweenForks}. */
final class TurnOfFork {
    static final long WAITING = 1;

    /** For a fork that has the round to itself. */
    static final TurnOfFork NONE = new TurnOfFork(null);

    private final @Nullable Line line;
    private boolean held;

    private TurnOfFork(@Nullable Line line) {
        this.line = line;
    }

    static TurnOfFork ofThisFork() {
        return System.getProperty(Line.PROPERTY) == null ? NONE : new TurnOfFork(Uncheck.get(Line::toDriver));
    }

    /** Takes the steps that some row here cannot do, and adds those of the other forks. */
    Map<RowSpec.Steps, BitSet> merge(Map<RowSpec.Steps, BitSet> refused) {
        if (line == null) {
            return refused;
        }
        Uncheck.accept(TurnOfFork::write, refused, line);
        return Uncheck.apply(TurnOfFork::read, line);
    }

    static void write(Map<RowSpec.Steps, BitSet> refused, Line line) throws IOException {
        new ObjectOutputStream(line.out()).writeObject(refused);
        line.send();
    }

    @SuppressWarnings("unchecked") // The method above wrote it.
    static Map<RowSpec.Steps, BitSet> read(Line line) throws IOException {
        try {
            return (Map<RowSpec.Steps, BitSet>) new ObjectInputStream(line.in()).readObject();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Ends this fork's turn, and returns at its next. All forks have their turns on one core. */
    void await() {
        if (line != null) {
            Watchdog.rest();
            if (!held) {
                Cores.hold(Cores.THIS_THREAD, 1);
                held = true;
            }
            exchange(line, WAITING);
        }
    }

    /** Returns once all forks have had their last turn, since what follows would disturb them. */
    void leave() {
        if (line != null) {
            Watchdog.rest();
            Cores.release(Cores.THIS_THREAD);
            exchange(line, ~WAITING);
            Uncheck.run(line::close);
        }
    }

    private static void exchange(Line line, long word) {
        try {
            line.send(word);
            var _ = line.receive();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
