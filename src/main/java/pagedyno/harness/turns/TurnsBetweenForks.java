package pagedyno.harness.turns;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The one way in which forks take turns: in shuffled order, until each is through. */
public final class TurnsBetweenForks<F extends TurnsBetweenForks.Taker> implements AutoCloseable {
    /** A fork, as its parent sees it. */
    public interface Taker extends AutoCloseable {
        boolean isThrough();

        /** Starts a turn, and returns at once. */
        void begin();

        /** Waits for the end of that turn. */
        void finish();

        @Override
        void close();
    }

    public final List<F> forks = new ArrayList<>();

    /** One at a time. The callback runs whenever all have had a turn. */
    public void alternate(Runnable afterEach) {
        for (List<F> open = open(forks); !open.isEmpty(); open = open(forks)) {
            for (F fork : open) {
                fork.begin();
                fork.finish();
            }
            afterEach.run();
        }
    }

    /** Some of them side by side, so that none pauses for long. */
    public void together(List<F> some) {
        for (List<F> open = open(some); !open.isEmpty(); open = open(some)) {
            open.forEach(Taker::begin);
            open.forEach(Taker::finish);
        }
    }

    private List<F> open(List<F> some) {
        List<F> open = new ArrayList<>(some);
        open.removeIf(Taker::isThrough);
        Collections.shuffle(open);
        return open;
    }

    /** Each is closed, whatever another's tear-down throws. */
    @Override
    public void close() {
        if (!forks.isEmpty()) {
            try (F _ = forks.removeLast()) {
                close();
            }
        }
    }
}
