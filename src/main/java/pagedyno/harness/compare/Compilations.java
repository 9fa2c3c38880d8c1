package pagedyno.harness.compare;

import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Estimate;

/**
 * What the JIT's luck can do to a ratio. The same Java may compile to one of two speeds, and a few rounds can all meet
 * the same one. They then agree closely, and Student's interval is far too narrow.
 *
 * @param sides how many of the two are in Java
 */
record Compilations(int sides) {
    /** How far apart those two speeds may be. */
    private static final double GAP = Math.log(1.06);

    static Compilations of(@Nullable Binding a, @Nullable Binding b) {
        return new Compilations((a == Binding.JAVA ? 1 : 0) + (b == Binding.JAVA ? 1 : 0));
    }

    /**
     * Widens an interval so that it allows for a speed that no compilation has shown yet. After so many compilations, the
     * share of such a speed is below 1 - (alpha / 2) ^ (1 / compilations).
     *
     * @param eachSide how often each was compiled
     */
    Estimate allowedFor(Estimate ratio, double eachSide, double alpha) {
        double unseen = sides == 0 ? 0 : sides * GAP * (1 - Math.pow(alpha / 2, 1.0 / (sides * eachSide)));
        double factor = Math.exp(Math.hypot(Math.log(ratio.high() / ratio.value()), unseen));
        return new Estimate(ratio.value(), ratio.value() / factor, ratio.value() * factor);
    }
}
