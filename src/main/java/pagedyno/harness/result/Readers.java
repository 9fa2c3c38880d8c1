package pagedyno.harness.result;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;

/** Who may read a file that we write. Whatever holds users' data is for its owner alone, as PostgreSQL's own files are. */
public enum Readers {
    AS_THE_UMASK_SAYS,
    OWNER_ALONE;

    /** What is made from a private file is private too. */
    public static Readers like(Collection<Path> sources) {
        Set<PosixFilePermission> others = Set.of(PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ);
        boolean isPrivate = sources.stream()
                .anyMatch(source ->
                        Collections.disjoint(Uncheck.get(() -> Files.getPosixFilePermissions(source)), others));
        return isPrivate ? OWNER_ALONE : AS_THE_UMASK_SAYS;
    }
}
