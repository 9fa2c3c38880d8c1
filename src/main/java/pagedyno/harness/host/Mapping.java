package pagedyno.harness.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.HexFormat.fromHexDigitsToLong;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.commons.io.function.Uncheck;

/** A readable range of this process's memory, with the file that it shows, if any. Only Linux lists them. */
public record Mapping(long from, long to, String file) {
    private static final Path LIST = Path.of("/proc/self/maps");
    private static final Pattern LINE =
            Pattern.compile("(?m)^(\\p{XDigit}+)-(\\p{XDigit}+) r\\S+ \\S+ \\S+ \\S+ *(.*)");

    public static List<Mapping> all() {
        String list = Files.exists(LIST) ? new String(Uncheck.apply(Files::readAllBytes, LIST), UTF_8) : "";
        return LINE.matcher(list)
                .results()
                .map(line -> new Mapping(
                        fromHexDigitsToLong(line.group(1)), fromHexDigitsToLong(line.group(2)), line.group(3)))
                .toList();
    }

    /** Those of the addresses that lie within it, each once and in order. */
    public long[] within(LongStream addresses) {
        return addresses
                .filter(address -> address >= from && address < to)
                .distinct()
                .sorted()
                .toArray();
    }
}
