package pagedyno.harness.turns;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.Line;
import pagedyno.harness.host.Cores;
import pagedyno.harness.host.Watchdog;

/** Lets the rows of one fork take turns with those of others. {@link Relay} is the other end. */
final class Baton {
    static final long WAITING = 1;

    /** For a fork that has the round to itself. */
    static final Baton NONE = new Baton(null);

    private final @Nullable Line line;
    private boolean held;

    private Baton(@Nullable Line line) {
        this.line = line;
    }

    static Baton ofThisFork() {
        return System.getProperty(Line.PROPERTY) == null ? NONE : new Baton(Uncheck.get(Line::toDriver));
    }

    /** Takes the steps that some row here cannot do, by contest, and adds those of the other forks. */
    Map<List<Object>, BitSet> merge(Map<List<Object>, BitSet> refused) {
        if (line == null) {
            return refused;
        }
        Uncheck.accept(Baton::write, refused, line);
        return Uncheck.apply(Baton::read, line);
    }

    static void write(Map<List<Object>, BitSet> refused, Line line) throws IOException {
        new ObjectOutputStream(line.out()).writeObject(refused);
        line.send();
    }

    @SuppressWarnings("unchecked") // The method above wrote it.
    static Map<List<Object>, BitSet> read(Line line) throws IOException {
        try {
            return (Map<List<Object>, BitSet>) new ObjectInputStream(line.in()).readObject();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Passes the baton on, and returns when it is back. All forks have their turns on one core. */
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
