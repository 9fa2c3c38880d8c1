package pagedyno.compare;

import java.nio.file.Files;
import java.nio.file.Path;
import pagedyno.bench.Jvms;
import pagedyno.bench.Progress;
import pagedyno.bench.Suites;
import pagedyno.result.Failure;
import pagedyno.result.Json;
import pagedyno.result.Run;

/** One side of a comparison. */
public sealed interface Side {
    /** The side as the user wrote it. */
    String label();

    /** An implementation in a runnable jar. */
    record Live(String label, String impl, Path jar) implements Side {}

    record Stored(String label, Run run) implements Side {}

    /** A name of the catalogues wins over a folder of that name, which {@code ./NAME} reaches. */
    static Side parse(String text, Progress progress) {
        String impl = text.split("@", 2)[0];
        boolean catalogued = Suites.owning(impl).catalogue().find(impl).isPresent();
        if (!catalogued && (impl.contains("/") || Files.exists(Path.of(text)))) {
            return new Stored(text, Json.read(Path.of(text)));
        }
        if (!impl.equals(text)) {
            return new Live(text, impl, Revisions.jar(text.substring(impl.length() + 1), progress));
        }
        if (!catalogued && !text.matches("[\\w.$]*[A-Z.][\\w.$]*")) {
            throw Failure.usage(
                    "'" + text + "' is neither an implementation nor a stored run; `list` names the implementations");
        }
        return new Live(
                text,
                Suites.owning(impl).implementation(impl).name(),
                Jvms.classpath().getFirst());
    }
}
