package pagedyno.harness.result;

import java.io.Serializable;

/** Some of a row's data, which has sizes and times of its own. */
public record Part(By by, String name) implements Serializable {
    public enum By {
        KIND,
        FILE
    }
}
