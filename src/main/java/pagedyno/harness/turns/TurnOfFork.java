package pagedyno.harness.turns;

import java.util.BitSet;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.guest.Line;
import pagedyno.harness.host.Cores;
import pagedyno.harness.host.Watchdog;

/** How a fork waits for the others of its round. Without a line, it has the round to itself. */
record TurnOfFork(@Nullable Line parent) {
    static final TurnOfFork NONE = new TurnOfFork(null);

    /** Takes the steps that some row here cannot do, and adds those of the other forks. */
    @SuppressWarnings("unchecked") // SuiteForks answers in kind.
    Map<RowSpec.Steps, BitSet> merge(Map<RowSpec.Steps, BitSet> refused) {
        return (Map<RowSpec.Steps, BitSet>) exchange(refused);
    }

    /** Holds this fork's turns on the core on which the others have theirs. */
    void enter() {
        if (parent != null) {
            Cores.hold(true);
        }
    }

    /** Ends this fork's turn, and returns at its next. */
    void await() {
        var _ = exchange(false);
    }

    /** Returns once all forks have had their last turn, since what follows would disturb them. */
    void leave() {
        var _ = exchange(true);
        if (parent != null) {
            Cores.hold(false);
        }
    }

    private Object exchange(Object message) {
        if (parent == null) {
            return message;
        }
        Watchdog.rest();
        Uncheck.accept(parent::send, message);
        return Uncheck.get(parent::receive);
    }
}
