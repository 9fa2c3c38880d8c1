package pagedyno.harness.result;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as people read them, the same in every locale. NaN stands for "not measured". */
public final class NumberText {
    public static final String NONE = "-";

    private NumberText() {}

    public static String count(double value) {
        return fixed(value, 0);
    }

    public static String count(long value, String noun) {
        return count((double) value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String fixed(double value, int decimals) {
        return Double.isFinite(value) ? String.format(Locale.ROOT, "%,." + decimals + "f", value) : NONE;
    }

    /** About three significant digits. */
    public static String figure(double value) {
        double size = Math.abs(value);
        return fixed(
                value, size >= 99.95 ? 0 : size >= 9.995 ? 1 : size >= 0.1 || size == 0 ? 2 : size >= 0.001 ? 3 : 5);
    }

    public static String percent(double fraction) {
        return Double.isFinite(fraction) ? fixed(100 * fraction, 1) + "%" : NONE;
    }

    public static String change(double fraction) {
        return (fraction >= 0.0005 ? "+" : "") + percent(Math.abs(fraction) < 0.0005 ? 0 : fraction);
    }

    public static String duration(double nanos) {
        return scaled(nanos, "ns", "µs", "ms", "s");
    }

    public static String bytes(double bytes) {
        return Math.abs(bytes) < 1000 ? count(bytes) + " B" : scaled(bytes, "B", "kB", "MB", "GB", "TB");
    }

    public static String ratio(@Nullable Speedup speedup) {
        return speedup == null ? NONE : ratio(speedup.ratio());
    }

    public static String ratio(Estimate ratio) {
        return figure(ratio.value()) + "x " + interval(ratio);
    }

    public static String withMargin(@Nullable Speedup speedup) {
        return speedup == null ? "" : withMargin(speedup.ratio());
    }

    /** Such as "0.70x ±2%". A wide interval is too lopsided for that, and shows its ends. */
    public static String withMargin(Estimate ratio) {
        double margin = 100 * (ratio.high() / ratio.value() - 1);
        if (margin > 25) {
            return ratio(ratio);
        }
        return figure(ratio.value()) + "x"
                + (Double.isNaN(margin) ? "" : " ±" + fixed(margin, margin < 0.95 ? 1 : 0) + "%");
    }

    public static String interval(Estimate estimate) {
        return "(" + figure(estimate.low()) + "-" + figure(estimate.high()) + ")";
    }

    private static String scaled(double value, String... units) {
        int unit = 0;
        double scaled = value;
        for (; Math.abs(scaled) >= 999.5 && unit < units.length - 1; unit++) {
            scaled /= 1000;
        }
        return Double.isFinite(value) ? figure(scaled) + " " + units[unit] : NONE;
    }

    /** Returns the bytes in a size, with units of 1024; or -1 where it is none. */
    public static long parseBytes(String size) {
        Matcher parts = Pattern.compile("(\\d{1,12})(|B|KB|MB|GB|TB)").matcher(size.toUpperCase(Locale.ROOT));
        if (!parts.matches()) {
            return -1;
        }
        int power = Math.max(0, List.of("B", "KB", "MB", "GB", "TB").indexOf(parts.group(2)));
        return (long) Math.scalb(Double.parseDouble(parts.group(1)), 10 * power);
    }

    /** A number that the user gave, without zeros at its end. */
    public static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
