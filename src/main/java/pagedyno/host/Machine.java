package pagedyno.host;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import pagedyno.result.Environment;

/** Describes where a run happens. */
public final class Machine {
    private Machine() {}

    public static Environment describe(String command) {
        return new Environment(
                field("/proc/cpuinfo", "model name").orElse(System.getProperty("os.arch")),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                System.getProperty("java.vendor") + " " + Runtime.version(),
                Checkout.find().flatMap(Checkout::commit).orElse(null),
                new TreeMap<>(Map.of("jmh", org.openjdk.jmh.util.Version.getPlainVersion())),
                Jvms.forkArguments(List.of(), 0),
                null,
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                command);
    }

    /** The memory that can be had without swapping, within a container's limit. */
    public static long availableBytes() {
        long total = ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
                .getTotalMemorySize();
        return field("/proc/meminfo", "MemAvailable")
                .map(size -> Math.min(total, 1024 * Long.parseLong(size.replace(" kB", ""))))
                .orElse(total);
    }

    private static Optional<String> field(String file, String name) {
        try (Stream<String> lines = Files.lines(Path.of(file))) {
            return lines.filter(line -> line.startsWith(name))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException notLinux) {
            return Optional.empty();
        }
    }
}
