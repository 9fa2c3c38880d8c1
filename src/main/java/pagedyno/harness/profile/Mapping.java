package pagedyno.harness.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A readable range of this process's memory, with the file that it shows, if any. Only Linux lists them. */
record Mapping(long from, long to, String file) {
    private static final Path LIST = Path.of("/proc/self/maps");
    private static final Pattern LINE = Pattern.compile("(\\p{XDigit}+)-(\\p{XDigit}+) r\\S+ \\S+ \\S+ \\S+ *(.*)");

    static List<Mapping> all() throws IOException {
        return (Files.exists(LIST) ? new String(Files.readAllBytes(LIST), UTF_8) : "")
                .lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .map(line -> new Mapping(
                        Long.parseUnsignedLong(line.group(1), 16),
                        Long.parseUnsignedLong(line.group(2), 16),
                        line.group(3)))
                .toList();
    }

    /** The sampled addresses within it, in order. */
    long[] addressesOf(List<Sample> samples) {
        return samples.stream()
                .mapToLong(Sample::address)
                .filter(address -> address >= from && address < to)
                .distinct()
                .sorted()
                .toArray();
    }
}
