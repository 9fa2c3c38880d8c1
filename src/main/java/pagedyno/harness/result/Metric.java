package pagedyno.harness.result;

import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/** A figure of a row. Each command has an enum of them; a constant's name, in camel case, is its key in result files. */
public interface Metric extends ToDoubleFunction<Row> {
    String name();

    @Override
    default double applyAsDouble(Row row) {
        return row.metric(this);
    }

    default String key() {
        return Pattern.compile("_(.)")
                .matcher(name().toLowerCase(Locale.ROOT))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
    }
}
