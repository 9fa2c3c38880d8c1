package pagedyno.host;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Progress on standard error: a bar on a terminal, and a line now and then in a log. Short work shows nothing. */
public final class Progress {
    /** Set by the launcher, which alone can see the terminal. */
    public static final String TERMINAL = "pagedyno.terminal";

    private static final int WIDTH = 79;

    private final PrintStream err;

    public Progress(PrintStream err) {
        this.err = err;
    }

    public static Progress silent() {
        return new Progress(new PrintStream(OutputStream.nullOutputStream()));
    }

    /** Prints lines that are not ours, such as a compiler's, as they are. */
    public void quote(String lines) {
        err.print(lines);
        err.flush();
    }

    public void say(String line) {
        err.println("pagedyno: " + line);
    }

    public ProgressBar steps(String task, long total) {
        return builder(task, total).build();
    }

    public ProgressBar bytes(String task, long total) {
        return builder(task, total).setUnit(" MB", 1_000_000).build();
    }

    private ProgressBarBuilder builder(String task, long total) {
        ProgressBarBuilder builder = new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(1000);
        if (Boolean.getBoolean(TERMINAL)) {
            return builder.setConsumer(new ConsoleProgressBarConsumer(err, WIDTH))
                    .clearDisplayOnFinish();
        }
        AtomicLong nextLine = new AtomicLong(System.nanoTime() + TimeUnit.SECONDS.toNanos(4));
        return builder.setConsumer(new DelegatingProgressBarConsumer(
                line -> {
                    if (System.nanoTime() > nextLine.get()) {
                        nextLine.set(System.nanoTime() + TimeUnit.SECONDS.toNanos(20));
                        err.println(line);
                    }
                },
                WIDTH));
    }
}
