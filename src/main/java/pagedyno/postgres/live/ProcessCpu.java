package pagedyno.postgres.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/** The CPU time of a process and its children, living and ended, from Linux's {@code /proc}. */
final class ProcessCpu {
    /** The unit of {@code /proc}, on every architecture that has a JDK 25. */
    static final double TICK = 0.01;

    private ProcessCpu() {}

    /** A child that ends meanwhile moves its time to the parent, and could count twice or never: then it reads again. */
    static double ofFamily(ProcessHandle parent) {
        while (true) {
            Set<ProcessHandle> children = parent.children().collect(Collectors.toSet());
            long ticks = ticks(parent)
                    + children.stream().mapToLong(ProcessCpu::ticks).sum();
            if (children.equals(parent.children().collect(Collectors.toSet()))) {
                return (double) ticks * TICK;
            }
        }
    }

    /** Fields 14 to 17 are its own user and system time, and those of the children that it has waited for. */
    private static long ticks(ProcessHandle process) {
        try {
            String stat = Files.readString(Path.of("/proc", String.valueOf(process.pid()), "stat"));
            return Arrays.stream(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1), 11, 15)
                    .mapToLong(Long::parseLong)
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
