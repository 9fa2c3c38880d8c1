package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;

/** The CPU time of processes, living and ended, in the ticks of Linux's {@code /proc}. */
public final class ProcessCpu {
    /** In seconds, on every architecture that has a JDK 25. */
    public static final double TICK = 0.01;

    /** After the name, fields 11 and 12 are a process's own times, and 13 and 14 those of its ended children. */
    private static final int OWN = 11;

    private static final int OF_ENDED_CHILDREN = 13;

    private ProcessCpu() {}

    /** In seconds. A child that ends meanwhile moves its time to the parent, and could count twice or never: then it reads again. */
    public static double ofFamily(ProcessHandle parent) {
        while (true) {
            Set<ProcessHandle> children = parent.children().collect(toSet());
            long ticks = ticks(parent, OWN)
                    + children.stream().mapToLong(child -> ticks(child, OWN)).sum();
            if (children.equals(parent.children().collect(toSet()))) {
                return (double) ticks * TICK;
            }
        }
    }

    /** Of the processes that one has started, running or ended. */
    public static long childrenTicks(ProcessHandle parent) {
        return ticks(parent, OF_ENDED_CHILDREN)
                + parent.descendants().mapToLong(child -> ticks(child, OWN)).sum();
    }

    private static long ticks(ProcessHandle process, int firstField) {
        try {
            String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"), ISO_8859_1);
            return Arrays.stream(stat.substring(stat.lastIndexOf(')') + 2).split(" "), firstField, 15)
                    .mapToLong(Long::parseLong)
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
