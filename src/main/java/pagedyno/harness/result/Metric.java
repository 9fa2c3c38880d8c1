package pagedyno.harness.result;

import java.util.Locale;
import java.util.regex.Pattern;

/** A figure of a row. Each command has an enum of them; a constant's name, in camel case, is its key in result files. */
public interface Metric {
    String name();

    default String key() {
        return Pattern.compile("_(.)")
                .matcher(name().toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }
}
