package pagedyno.input.wal;

import static pagedyno.kernel.bytes.LittleEndian.intAt;
import static pagedyno.kernel.bytes.LittleEndian.longAt;
import static pagedyno.kernel.bytes.LittleEndian.u16At;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pagedyno.input.files.Member;

/**
 * What the name and the first bytes of a file say about it.
 *
 * @param name the 24 hex digits of a segment's name, where the file has them
 * @param format present where the file opens with a segment's header
 */
record Probe(Member file, @Nullable String name, @Nullable WalFormat format) {
    private static final Pattern SEGMENT_NAME = Pattern.compile("(?<!\\p{XDigit})\\p{XDigit}{24}(?!\\p{XDigit})");
    private static final Pattern COMPANION = Pattern.compile(
            "\\._.*|.*\\.(backup|history|done|ready|ok|sha1|sha256|md5|json|metadata|meta|info|summary|delta|tmp|lock)(\\..*)?");

    /** Backup tools name files of their own after segments. Only one with such a name is taken for a segment that has lost its header. */
    private static final Pattern PLAIN_NAME = Pattern.compile("\\p{XDigit}{24}(-\\p{XDigit}{40})?(\\.\\w+)*");

    static Probe of(Member file) {
        Matcher digits = SEGMENT_NAME.matcher(file.fileName());
        WalFormat format = WalFormat.of(file.head(), file.name()).orElse(null);
        boolean named = digits.find()
                && !COMPANION.matcher(file.fileName()).matches()
                && (format != null || PLAIN_NAME.matcher(file.fileName()).matches());
        return new Probe(file, named ? digits.group() : null, format);
    }

    /** Why a file has no segment's header; nothing for one that is still all zeros. */
    Optional<String> problem() {
        byte[] head = file.head();
        if (file.problem().isPresent() || head.length == 0) {
            return Optional.of(file.problem().orElse("it is empty"));
        }
        return Arrays.equals(head, new byte[head.length])
                ? Optional.empty()
                : Optional.of(
                        "it starts with neither a WAL header nor a known compression, so it is damaged or encrypted");
    }

    /** The scanner reads such a page, and so reports nothing of the header's long part. */
    boolean opensWithPageOf(WalFormat cluster) {
        return u16At(file.head(), 0) == cluster.magic();
    }

    long address() {
        return longAt(file.head(), WalFormat.ADDRESS_AT);
    }

    /** Places the file by its name, where it has one: a recycled segment's header still holds its old address. */
    Segment segment(WalFormat cluster) {
        if (name == null) {
            return new Segment(file, cluster, intAt(file.head(), WalFormat.TIMELINE_AT), address(), Long.MAX_VALUE);
        }
        long start = (HexFormat.fromHexDigitsToLong(name, 8, 16) << 32)
                + HexFormat.fromHexDigitsToLong(name, 16, 24) * cluster.segmentSize();
        return new Segment(file, cluster, HexFormat.fromHexDigits(name, 0, 8), start, Long.MAX_VALUE);
    }
}
