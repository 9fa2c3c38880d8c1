package pagedyno.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import pagedyno.corpus.SampleFile;
import pagedyno.harness.RowEntry;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/**
 * How a fork reaches a row through a class loader of its own. Only JDK types cross. Builds call this in older and newer
 * ones, so the signature and the keys of {@link RowEntry} must not change.
 */
public final class SideEntry {
    private SideEntry() {}

    /** Opens the case that these words name. An {@link IllegalArgumentException} says in one line why it cannot. */
    public static Map<String, Object> open(List<String> words, Path sampleFile) {
        Case key = Case.ofWords(words);
        try {
            return RowEntry.open(Suites.named(key.suite()), key, SampleFile.read(sampleFile));
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(Failure.rootCause(e));
        }
    }
}
