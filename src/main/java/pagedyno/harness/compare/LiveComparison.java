package pagedyno.harness.compare;

import pagedyno.harness.profile.Profiles;
import pagedyno.harness.result.Environment;

/** A comparison whose two sides are run, round by round. */
public interface LiveComparison {
    /** After the first round, none starts that would end too late. With {@code oneLook}, a row stops at its first. */
    void measure(double maxSeconds, boolean oneLook);

    /** Writes B's flame graph for each row, coloured by how it differs from A's. */
    void profile(Profiles profiles);

    /** Of the rounds that have ended. Another thread may ask while the next one runs. */
    Comparison.Measured result(Environment environment);
}
