package pagedyno.harness.host;

import static java.util.Objects.requireNonNullElse;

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
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Lists;

/** Describes where a run happens. */
public final class Machine {
    private static final String CPU = "/proc/cpuinfo";

    /** Those that our loops or their peers choose by. */
    private static final String FEATURES = "ssse3|sse4_2|avx2|bmi2|avx512(f|bw|vl|vbmi|_vbmi2)|asimd|sve2?";

    private Machine() {}

    /** Linux names these three differently on x86 and on ARM. */
    private static @Nullable String cpuModel() {
        List<String> parts = Lists.present(
                field(CPU, "vendor_id|CPU implementer"),
                field(CPU, "cpu family|CPU architecture"),
                field(CPU, "model|CPU part"));
        return parts.size() < 3 ? null : parts.get(0) + " " + parts.get(1) + "/" + parts.get(2);
    }

    private static @Nullable List<String> cpuFeatures() {
        return field(CPU, "flags|Features")
                .map(flags -> Lists.where(List.of(flags.split(" ")), flag -> flag.matches(FEATURES)))
                .orElse(null);
    }

    public static boolean has(String feature) {
        return requireNonNullElse(cpuFeatures(), List.of()).contains(feature);
    }

    public static Environment describe(String command) {
        return new Environment(
                field(CPU, "model name").orElse(System.getProperty("os.arch")),
                cpuModel(),
                cpuFeatures(),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name") + " " + System.getProperty("os.arch"),
                System.getProperty("java.vendor") + " " + Runtime.version(),
                Checkout.find().flatMap(Checkout::commit).orElse(null),
                new TreeMap<>(Map.of("jmh", org.openjdk.jmh.util.Version.getPlainVersion())),
                List.of(),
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
            return lines.filter(line -> line.matches("(" + name + ")\\s*:.*"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException notLinux) {
            return Optional.empty();
        }
    }
}
