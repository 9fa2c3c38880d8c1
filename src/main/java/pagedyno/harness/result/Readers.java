package pagedyno.harness.result;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Who may read a file that we write. Whatever holds users' data is for its owner alone, as PostgreSQL's own files are. */
public enum Readers {
    AS_THE_UMASK_SAYS,
    OWNER_ALONE;

    /** What is made from a private file is private too. */
    public static Readers like(Collection<Path> sources) {
        for (Path source : sources) {
            try {
                if (Collections.disjoint(
                        Files.getPosixFilePermissions(source),
                        List.of(PosixFilePermission.GROUP_READ, PosixFilePermission.OTHERS_READ))) {
                    return OWNER_ALONE;
                }
            } catch (IOException e) {
                throw Failure.of(source, e);
            }
        }
        return AS_THE_UMASK_SAYS;
    }
}
