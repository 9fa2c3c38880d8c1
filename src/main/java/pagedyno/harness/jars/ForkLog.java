package pagedyno.harness.jars;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.buffer.CircularByteBuffer;
import pagedyno.harness.guest.Host;

/** The end of what a JVM has printed, and what it says of why that JVM failed. */
final class ForkLog {
    private static final int KEPT_BYTES = 64 << 10;
    private static final int LONGEST_CAUSE = 400;
    private static final int SIGKILL = 128 + 9;
    private static final Pattern EXIT = Pattern.compile("Forked VM failed with exit code (\\d+)");

    private final CircularByteBuffer kept = new CircularByteBuffer(KEPT_BYTES);

    /** Returns at the end of the output. */
    void follow(InputStream output) {
        byte[] chunk = new byte[8192];
        try {
            for (int length; (length = output.read(chunk)) > 0; ) {
                add(chunk, length);
            }
        } catch (IOException closedAtItsEnd) {
            // What was read stays.
        }
    }

    private synchronized void add(byte[] chunk, int length) {
        while (!kept.hasSpace(length)) {
            var _ = kept.read();
        }
        kept.add(chunk, 0, length);
    }

    /** Returns what is kept, and forgets it. */
    synchronized String take() {
        byte[] bytes = new byte[kept.getCurrentNumberOfBytes()];
        if (bytes.length > 0) {
            kept.read(bytes, 0, bytes.length);
        }
        return new String(bytes, UTF_8);
    }

    /** Whether the benchmark threw. Otherwise its JVM ended. */
    static boolean threw(String log) {
        return thrown(log).isPresent();
    }

    private static Optional<String> thrown(String log) {
        return log.lines()
                .filter(line -> line.startsWith(Host.CAUSE))
                .map(line -> line.substring(Host.CAUSE.length(), Math.min(line.length(), LONGEST_CAUSE)))
                .filter(cause -> !EXIT.matcher(cause).find() && !cause.contains("VM prematurely exited"))
                .findFirst();
    }

    static String cause(String log) {
        Matcher exit = EXIT.matcher(log);
        int status = exit.find() ? Integer.parseInt(exit.group(1)) : 0;
        if (status > 128) {
            return status == SIGKILL ? "it was killed, as the kernel does when memory runs out" : "it crashed";
        }
        return thrown(log)
                .or(() -> complaint(
                        log.replaceAll("(?m)^.*(org\\.openjdk\\.jmh\\.runner\\.|VM failed|VM premat).*$", "")))
                .orElse("its JVM exited" + (status == 0 ? "" : ", with status " + status));
    }

    /** The first line of a JVM's output that names an exception, or why it did not start. */
    static Optional<String> complaint(String output) {
        return output.lines()
                .map(line -> line.replaceFirst(
                        "^(# )?(Warmup )?(Iteration +\\d+: )?(Exception in thread \"\\w+\" |Terminating due to )?", ""))
                .filter(
                        line -> line.matches(
                                "([a-z]\\w*\\.)+[\\w$]*(Exception|Error|Throwable|Failure)\\b.*|(Error|Unrecognized|Invalid|Improperly):? .*"))
                .map(line -> line.replaceFirst("^([a-z]\\w*\\.)+", ""))
                .findFirst();
    }
}
