package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/**
 * Progress on standard error. A terminal gets a bar and some text above it, both redrawn in place. A log gets the bar as a
 * line now and then, and nothing for short work.
 */
public final class Progress {
    /** Set by the launcher, which alone can see the terminal. */
    public static final String TERMINAL = "pagedyno.terminal";

    private static final int WIDTH = 79;

    /** ANSI: lines that are too long are cut off in between, since a wrapped one would spoil the count of lines. */
    private static final String NO_WRAP = "\033[?7l";

    private static final String WRAP = "\033[?7h";

    private final PrintStream err;
    private final boolean terminal;
    private String text = "";
    private String bar = "";
    private long linesDrawn;
    private boolean ended;

    public Progress(PrintStream err) {
        this(err, Boolean.getBoolean(TERMINAL));
    }

    public Progress(PrintStream err, boolean terminal) {
        this.err = err;
        this.terminal = terminal;
    }

    public static Progress silent() {
        return new Progress(new PrintStream(OutputStream.nullOutputStream()));
    }

    /** Prints lines that are not ours, such as a compiler's, as they are. */
    public synchronized void quote(String lines) {
        draw("");
        text = "";
        err.print(lines);
        err.flush();
    }

    public void say(String line) {
        quote("pagedyno: " + line + "\n");
    }

    /** Replaces the text above the bar. */
    public synchronized void show(String lines) {
        text = lines;
        draw(text + bar);
    }

    /** A line that the next one replaces on a terminal, and that a log keeps. */
    public void update(String line) {
        if (terminal) {
            show(line + "\n");
        } else {
            say(line);
        }
    }

    /** Erases the text and the bar for good, though other threads may still report. */
    public synchronized void end() {
        draw("");
        ended = true;
    }

    private synchronized void showBar(String line) {
        bar = line.isBlank() ? "" : line.strip() + "\n";
        draw(text + bar);
    }

    private void draw(String lines) {
        if (terminal && !ended && (linesDrawn > 0 || !lines.isEmpty())) {
            String erase = linesDrawn == 0 ? "" : "\033[" + linesDrawn + "F\033[J";
            err.writeBytes((erase + NO_WRAP + lines + WRAP).getBytes(UTF_8));
            err.flush();
            linesDrawn = lines.lines().count();
        }
    }

    public ProgressBar steps(String task, long total) {
        return builder(task, total).build();
    }

    public ProgressBar bytes(String task, long total) {
        return builder(task, total).setUnit(" MB", 1_000_000).build();
    }

    private ProgressBarBuilder builder(String task, long total) {
        AtomicLong nextLine = new AtomicLong(System.nanoTime() + TimeUnit.SECONDS.toNanos(4));
        Consumer<String> toLog = line -> {
            if (System.nanoTime() > nextLine.get()) {
                nextLine.set(System.nanoTime() + TimeUnit.SECONDS.toNanos(20));
                err.println(line);
            }
        };
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setInitialMax(total)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(1000)
                .setConsumer(new DelegatingProgressBarConsumer(terminal ? this::showBar : toLog, WIDTH) {
                    @Override
                    public void close() {
                        showBar("");
                    }
                });
    }
}
