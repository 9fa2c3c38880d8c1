package pagedyno.harness.host;

import java.util.regex.Pattern;

/** Whose work a thread of a JVM does. */
public enum ThreadRole {
    HARNESS,
    COMPILER,
    COLLECTOR,
    /** Whatever is not known to be another's is the measured code's. */
    HELPER;

    private static final Pattern COMPILES = Pattern.compile("C[12] CompilerThre|JVMCI.*");
    private static final Pattern COLLECTS =
            Pattern.compile("(GC Thread|G1 |Z[A-Z]|Shenandoah|Runtime Worker).*|VM Thread|Reference Handl");

    /** Of the threads that are there at first, these may still work for a row. */
    private static final Pattern SERVES_ROWS = Pattern.compile("Finalizer|Common-Cleaner|ForkJoinPool.*");

    /** Goes by its name in Linux, and by whether it was there before the measured code first ran. */
    public static ThreadRole of(String name, boolean atFirst) {
        if (COMPILES.matcher(name).matches()) {
            return COMPILER;
        }
        if (COLLECTS.matcher(name).matches()) {
            return COLLECTOR;
        }
        return name.equals(ThreadTimes.UNCHARGED)
                        || (atFirst && !SERVES_ROWS.matcher(name).matches())
                ? HARNESS
                : HELPER;
    }
}
