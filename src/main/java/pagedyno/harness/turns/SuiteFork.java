package pagedyno.harness.turns;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.io.function.Uncheck;
import org.openjdk.jmh.runner.CompilerHints;
import pagedyno.harness.guest.Line;
import pagedyno.harness.host.Fork;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Mark;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** A new JVM that does one task for one of our suites. It has the hints for the JIT that a fork of JMH's has. */
public final class SuiteFork implements TurnsBetweenForks.Taker {
    /** Only its own watchdog can see the stack, so that gets a head start. C that hangs on the heap stops that one too. */
    private static final int HANG_SECONDS = Mark.LIMIT_SECONDS + 5;

    /** Its answer must be serializable too. */
    public interface Task<T> extends Serializable {
        T answer(Line parent) throws IOException;
    }

    final Fork fork;
    private boolean isThrough;

    SuiteFork(Task<?> task, List<String> flags) {
        List<String> all = Lists.concat(Jvms.properties(), Jvms.QUIET_CRASH, flags);
        CompilerHints.addCompilerHints(all);
        fork = new Fork(all, System.getProperty("java.class.path"), SuiteFork.class, task, HANG_SECONDS);
    }

    public static <T> T call(Task<T> task, List<String> flags) {
        try (SuiteFork started = new SuiteFork(task, flags)) {
            return started.fork.receive();
        }
    }

    public static void main(String[] arguments) throws IOException {
        Jvms.endWithParent();
        Line parent = Line.toParent();
        try {
            Task<?> task = (Task<?>) Line.order();
            parent.send(Watchdog.watch(() -> Uncheck.apply(task::answer, parent)));
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            parent.send(new Failure(Failure.rootCause(e)));
        } finally {
            Jvms.cleanUp();
        }
        // Threads that the measured code has left would keep it alive.
        System.exit(0);
    }

    @Override
    public boolean isThrough() {
        return isThrough;
    }

    @Override
    public void begin() {
        fork.send(true);
    }

    /** The fork then says whether it has had its last turn. */
    @Override
    public void finish() {
        isThrough = fork.<Boolean>receive();
    }

    @Override
    public void close() {
        fork.close();
    }
}
