package pagedyno.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import pagedyno.harness.host.Machine;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Environment;
import pagedyno.postgres.ConnectionText;

/** One call of the command line. */
record Session(List<String> arguments, PrintStream out, Progress progress) {
    /** Describes this machine, with the command that repeats the run. */
    Environment environment() {
        String program = System.getenv("PAGEDYNO_HOME") == null ? "java -jar pagedyno.jar " : "./run.sh ";
        return Machine.describe(ConnectionText.hide(arguments, new HashMap<>()).stream()
                .map(Session::quote)
                .collect(joining(" ", program, "")));
    }

    private static String quote(String word) {
        return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
