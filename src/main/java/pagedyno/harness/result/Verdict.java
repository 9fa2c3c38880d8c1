package pagedyno.harness.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a speed ratio and its interval allow one to say. */
public enum Verdict {
    FASTER,
    SLOWER,
    SAME,
    UNSURE,

    /** Only B has the row, which is not run. */
    NEW;

    /** The threshold is the smallest change that matters, as a fraction. */
    public static Verdict of(Estimate ratio, double threshold) {
        if (ratio.low() > 1 && ratio.value() > 1 + threshold) {
            return FASTER;
        }
        if (ratio.high() < 1 && ratio.value() < 1 - threshold) {
            return SLOWER;
        }
        return ratio.low() >= 1 - threshold && ratio.high() <= 1 + threshold ? SAME : UNSURE;
    }

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
