package pagedyno.wal;

import static pagedyno.bytes.LittleEndian.intAt;
import static pagedyno.bytes.LittleEndian.longAt;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;
import pagedyno.result.Failure;

/**
 * What the name and the first bytes of a file say about it.
 *
 * @param name the 24 hex digits of a segment's name, where the file has them
 * @param format present where the file opens with a segment's header
 * @param problem why a file with a segment's name has no such header; absent for one that is still all zeros
 */
record Probe(
        Path file,
        @Nullable String name,
        boolean compressed,
        @Nullable WalFormat format,
        int timeline,
        long address,
        @Nullable String problem) {
    private static final Pattern SEGMENT_NAME = Pattern.compile("(?<!\\p{XDigit})\\p{XDigit}{24}(?!\\p{XDigit})");
    private static final Pattern COMPANION =
            Pattern.compile("\\._.*|.*\\.(backup|history|done|ready|ok|sha1|sha256|md5|json)(\\..*)?");

    /** By how a file starts, in hex. The last is OpenPGP's first packet. */
    private static final Map<String, String> UNREAD_CONTENT = Map.of(
            "894c5a4f.*", "lzop compression is not read: unpack it with lzop -d",
            "53616c7465645f5f.*", "it is encrypted (OpenSSL, as by pgBackRest): decrypt it first",
            "6167652d656e6372.*", "it is encrypted (age): decrypt it first",
            "2d2d2d2d2d424547.*|(84..|85....|8c..|c1..(..)?|c3..)0[3-6].*",
                    "it is encrypted (OpenPGP): decrypt it first");

    static Probe of(Path file) {
        String fileName = String.valueOf(file.getFileName());
        Matcher digits = SEGMENT_NAME.matcher(fileName);
        String name = digits.find() && !COMPANION.matcher(fileName).matches() ? digits.group() : null;
        boolean compressed = false;
        try {
            byte[] head = head(file, false);
            // The library cannot tell a plain segment from a compression that it lacks, so the WAL magic comes first.
            if (WalFormat.of(head, file).isEmpty()) {
                if (name != null) {
                    refuseUnread(file, head);
                }
                compressed = isCompressed(head);
                head = compressed ? head(file, true) : head;
            }
            WalFormat format = WalFormat.of(head, file).orElse(null);
            if (format != null) {
                return new Probe(
                        file,
                        name,
                        compressed,
                        format,
                        intAt(head, WalFormat.TIMELINE_AT),
                        longAt(head, WalFormat.ADDRESS_AT),
                        null);
            }
            String problem = head.length == 0
                    ? "it is empty"
                    : Arrays.equals(head, new byte[head.length])
                            ? null
                            : "it starts with neither a WAL header nor a known compression, so it is damaged or encrypted";
            return new Probe(file, name, compressed, null, 0, 0, problem);
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            return new Probe(
                    file,
                    name,
                    compressed,
                    null,
                    0,
                    0,
                    e instanceof IOException io ? Failure.reason(io) : Failure.rootCause(e));
        }
    }

    private static byte[] head(Path file, boolean compressed) throws IOException {
        try (InputStream in = Segment.open(file, compressed)) {
            return in.readNBytes(WalFormat.LONG_HEADER);
        }
    }

    private static boolean isCompressed(byte[] head) {
        try {
            return !CompressorStreamFactory.detect(new ByteArrayInputStream(head))
                    .isEmpty();
        } catch (CompressorException unknown) {
            return false;
        }
    }

    private static void refuseUnread(Path file, byte[] head) {
        UNREAD_CONTENT.forEach((start, cause) -> {
            if (HexFormat.of().formatHex(head).matches(start)) {
                boolean hidesLzop = file.toString().endsWith(".lzo") && !cause.contains("lzop");
                throw new Failure(file + ": " + cause
                        + (hidesLzop ? "; and lzop compression, which its name shows, is not read" : ""));
            }
        });
        // Brotli has no signature.
        if (file.toString().endsWith(".br") && !isCompressed(head)) {
            throw new Failure(file + ": brotli compression is not read: unpack it with brotli -d");
        }
    }

    /** Places the file by its name, where it has one: a recycled segment's header still holds its old address. */
    Segment segment(WalFormat cluster) {
        long size = file.toFile().length();
        if (name == null) {
            return new Segment(file, cluster, timeline, address, compressed, size);
        }
        long start = (HexFormat.fromHexDigitsToLong(name, 8, 16) << 32)
                + HexFormat.fromHexDigitsToLong(name, 16, 24) * cluster.segmentSize();
        return new Segment(file, cluster, HexFormat.fromHexDigits(name, 0, 8), start, compressed, size);
    }
}
