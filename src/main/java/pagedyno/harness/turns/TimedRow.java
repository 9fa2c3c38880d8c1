package pagedyno.harness.turns;

import org.jspecify.annotations.Nullable;
import pagedyno.harness.suite.row.Fixture;

/** What the timer needs of a row. A pass calls the benchmark method once for each place, from 0 to {@link #places}. */
interface TimedRow {
    RowSpec spec();

    Fixture fixture();

    int places();

    /** The fixture's step that a place takes. */
    int stepAt(int place);

    /** Makes some calls from a place on, and after the last place from the first. Returns their time by the wall clock. */
    long run(int from, int calls);

    /** Whether a pass uses up its state, so that {@link #refill} must come before each. */
    boolean refills();

    void refill();

    /** Notes from where the row goes on, in case it crashes or hangs. */
    void mark(int place);

    /** Makes a last pass, and throws unless every output is right. */
    void verify();

    /** The code path that this JVM takes, where there is a choice. */
    @Nullable
    String path();
}
