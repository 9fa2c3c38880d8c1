package pagedyno.input.files;

import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Lists;

/** One stream of bytes in the input: a file, or a file in an archive, with any compression taken off. */
public final class Member {
    /** Enough for the header of a page, of a WAL segment and of an incremental file. */
    public static final int HEAD_BYTES = 64;

    /** By how a file starts, in hex. The last is OpenPGP's first packet. */
    private static final Map<Pattern, String> UNREAD_FORMS = Map.of(
            Pattern.compile("894c5a4f.*"), "lzop compression is not read: unpack it with lzop -d",
            Pattern.compile("02214c18.*"), "LZ4's legacy frames are not read: unpack it with lz4 -d",
            Pattern.compile("53616c7465645f5f.*"), "it is encrypted (OpenSSL, as by pgBackRest): decrypt it first",
            Pattern.compile("6167652d656e6372.*"), "it is encrypted (age): decrypt it first",
            Pattern.compile("2d2d2d2d2d424547494e2050475020.*|(84..|85....|8c..|c1..(..)?|c3..)0[3-6].*"),
                    "it is encrypted (OpenPGP): decrypt it first");

    private final String name;
    private final byte[] head;
    private final boolean compressed;
    private final @Nullable IOException problem;
    private final Source source;
    final int ordinal;

    Member(String name, byte[] head, boolean compressed, @Nullable IOException problem, Source source, int ordinal) {
        this.name = name;
        this.head = head;
        this.compressed = compressed;
        this.problem = problem;
        this.source = source;
        this.ordinal = ordinal;
    }

    /** Its path; within an archive, after the archive's and a slash. */
    public String name() {
        return name;
    }

    public String fileName() {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** Its first bytes. The array is shared. */
    public byte[] head() {
        return head;
    }

    public boolean isCompressed() {
        return compressed;
    }

    /** Why even its first bytes could not be read. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem).map(Failure::reason);
    }

    /** Names a compression or an encryption that is not read. Ask only of a member that is nothing else, since some signatures are short. */
    public Optional<String> unreadForm() {
        String start = HexFormat.of().formatHex(head);
        for (Map.Entry<Pattern, String> form : UNREAD_FORMS.entrySet()) {
            if (form.getKey().matcher(start).matches()) {
                boolean hidesLzop = name.endsWith(".lzo") && !form.getValue().contains("lzop");
                return Optional.of(form.getValue()
                        + (hidesLzop ? "; and lzop compression, which its name shows, is not read" : ""));
            }
        }
        // Brotli has no signature.
        return name.endsWith(".br") && !compressed
                ? Optional.of("brotli compression is not read: unpack it with brotli -d")
                : Optional.empty();
    }

    /** Its share of the bytes on disk. */
    public long fileBytes() {
        return source.bytesEach();
    }

    /** Whether it lies in an archive, of which only one member can be open at a time. */
    public boolean isArchived() {
        return source.isArchive();
    }

    public InputStream open() throws IOException {
        if (problem != null) {
            throw problem;
        }
        return source.open(this);
    }

    /** Says in which order members will be opened, so that an archive in another order need not be read once for each. */
    public static void willOpen(List<Member> order) {
        Lists.byKey(order, member -> member.source).forEach(Source::willOpen);
    }

    @Override
    public String toString() {
        return name;
    }
}
