package pagedyno.harness.result;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A problem that the user can mend. Its message is the one line that they see. */
public class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean wrongUsage;

    public Failure(String message) {
        this(message, false);
    }

    private Failure(String message, boolean wrongUsage) {
        super(message.strip().replaceAll("\\s*\\R\\s*", " "));
        this.wrongUsage = wrongUsage;
    }

    public static Failure usage(String message) {
        return new Failure(message, true);
    }

    public static Failure of(Path file, IOException problem) {
        return new Failure(file + ": " + reason(problem));
    }

    public static String reason(IOException problem) {
        return switch (problem) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            case FileAlreadyExistsException _ -> "a file is in the way";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default ->
                requireNonNullElse(problem.getMessage(), problem.getClass().getSimpleName());
        };
    }

    /** Describes the innermost cause, which is where a library says what went wrong. */
    public static String rootCause(Throwable problem) {
        Throwable root = ExceptionUtils.getRootCause(problem);
        // A class that failed to load once repeats its first error, with some wrapping.
        String message = requireNonNullElse(root.getMessage(), "")
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("^Exception [\\w.]+: (.*) \\[in thread .*]$", "$1");
        return root instanceof Failure || (root instanceof LinkageError && !message.isEmpty())
                ? message
                : root.getClass().getSimpleName() + (message.isEmpty() ? "" : ": " + message);
    }

    public final int exitStatus() {
        return wrongUsage ? 2 : 1;
    }
}
