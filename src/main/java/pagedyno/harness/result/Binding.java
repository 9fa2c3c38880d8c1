package pagedyno.harness.result;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a row's code was reached. */
public enum Binding {
    JAVA,
    JNI,
    JNA,
    FFM;

    @JsonValue
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
