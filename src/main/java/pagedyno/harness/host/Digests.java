package pagedyno.harness.host;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import pagedyno.harness.result.Failure;

/** Names the user's files by their content. */
public final class Digests {
    private Digests() {}

    /** Such as "sha256 9f86...". A folder has that of its files, in order. */
    public static String of(Path path) {
        try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            MessageDigest digest = DigestUtils.getSha256Digest();
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                DigestUtils.updateDigest(digest, file);
            }
            return "sha256 " + HexFormat.of().formatHex(digest.digest());
        } catch (IOException e) {
            throw Failure.of(path, e);
        }
    }

    /** Such as "my.jar, sha256 9f86d081884c". */
    public static String named(Path path) {
        return path.getFileName() + ", " + shortened(of(path));
    }

    /** Cuts a text that starts with a digest after its first digits. */
    public static String shortened(String text) {
        return text.replaceFirst("(sha256 \\p{XDigit}{12}).*", "$1");
    }
}
